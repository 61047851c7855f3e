#include "EverdelveDungeon.h"

#include "Async/Async.h"
#include "Components/InstancedStaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "EverdelveLayout.h"
#include "EverdelveModule.h"
#include "EverdelveSubsystem.h"
#include "Materials/MaterialInterface.h"
#include "Net/UnrealNetwork.h"
#include "UObject/ConstructorHelpers.h"

AEverdelveDungeon::AEverdelveDungeon()
{
	bReplicates = true;
	// A client needs the floor however far it is from the actor's origin.
	bAlwaysRelevant = true;

	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	for (const TCHAR* PieceName :
	     {TEXT("Floors"), TEXT("Ceilings"), TEXT("Walls"), TEXT("InnerCorners"), TEXT("OuterCorners"), TEXT("Doors"),
	      TEXT("CellEnds"), TEXT("CellStraights"), TEXT("CellCorners"), TEXT("CellTees"), TEXT("CellCrosses"),
	      TEXT("CellRooms"), TEXT("CellHubs")})
	{
		UInstancedStaticMeshComponent* Component = CreateDefaultSubobject<UInstancedStaticMeshComponent>(PieceName);
		Component->SetupAttachment(RootComponent);
		Component->SetCollisionProfileName(TEXT("BlockAll"));
		PieceComponents.Add(Component);
	}

	// A grey-box kit from the engine's cube, which is a metre wide round its pivot.
	static ConstructorHelpers::FObjectFinder<UStaticMesh> Cube(TEXT("/Engine/BasicShapes/Cube.Cube"));
	const auto AddBox = [this](EEverdelvePiece Piece, const FVector& Middle, const FVector& Metres) {
		FEverdelveKitMesh Box;
		Box.Mesh = Cube.Object;
		Box.Offset = FTransform(FRotator(0, 0, 0), Middle, Metres);
		Kit.Add(Piece, Box);
	};
	AddBox(EEverdelvePiece::Floor, FVector(0, 0, -10), FVector(2, 2, 0.2));
	AddBox(EEverdelvePiece::Wall, FVector(0, -110, 150), FVector(2, 0.2, 3));
	AddBox(EEverdelvePiece::Door, FVector(0, 0, 275), FVector(2, 2, 0.5));
}

void AEverdelveDungeon::OnConstruction(const FTransform& Transform)
{
	Super::OnConstruction(Transform);
	// A client's actor is constructed before its settings arrive.
	if (IsInGame() && (bBuildInBackground || !HasAuthority()))
	{
		return;
	}
	// No caller sees this result, so the meshes of an earlier config would pass for those of this one.
	if (!Build())
	{
		Own = evd::World();
		for (UInstancedStaticMeshComponent* Component : PieceComponents)
		{
			Component->ClearInstances();
		}
	}
}

void AEverdelveDungeon::BeginPlay()
{
	Super::BeginPlay();
	bIsPlaying = true;
	// The Blueprint's event has run by now, and may have called Build Async.
	if (bIsBuilding)
	{
		return;
	}
	// An actor that is loaded with its map is not constructed again.
	if (bIsCurrent)
	{
		Announce();
	}
	else
	{
		CatchUp();
	}
}

void AEverdelveDungeon::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	CancelBuild();
	bIsPlaying = false;
	DestroyActors();
	Super::EndPlay(EndPlayReason);
}

void AEverdelveDungeon::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AEverdelveDungeon, Toml);
	DOREPLIFETIME(AEverdelveDungeon, Additions);
	DOREPLIFETIME(AEverdelveDungeon, Seed);
	DOREPLIFETIME(AEverdelveDungeon, LevelIndex);
	DOREPLIFETIME(AEverdelveDungeon, EndlessArea);
	DOREPLIFETIME(AEverdelveDungeon, bFromCells);
	DOREPLIFETIME(AEverdelveDungeon, TileSize);
	DOREPLIFETIME(AEverdelveDungeon, bBuildInBackground);
	DOREPLIFETIME(AEverdelveDungeon, Rebuilds);
}

void AEverdelveDungeon::OnRep_World()
{
	CancelBuild();
	Own = evd::World();
	Lender = nullptr;
	OnRep_View();
}

void AEverdelveDungeon::OnRep_View()
{
	bIsCurrent = false;
	bHasNews = true;
}

void AEverdelveDungeon::PostRepNotifies()
{
	Super::PostRepNotifies();
	// Once, however many settings came together.
	if (bHasNews && bIsPlaying)
	{
		CatchUp();
	}
	bHasNews = false;
}

void AEverdelveDungeon::CatchUp()
{
	if (bIsBuilding || Lender.IsValid() || Own)
	{
		Refresh();
	}
	else if (bBuildInBackground)
	{
		BuildAsync();
	}
	else
	{
		Build();
	}
}

bool AEverdelveDungeon::IsInGame() const
{
	return GetWorld() != nullptr && GetWorld()->IsGameWorld();
}

void AEverdelveDungeon::CancelBuild()
{
	++LatestBuild;
	bIsBuilding = false;
	bRefreshIsDue = false;
}

void AEverdelveDungeon::BeginBuild()
{
	CancelBuild();
	// Clients make the first build by themselves.
	if (HasAuthority() && bIsPlaying && bIsCurrent)
	{
		++Rebuilds;
	}
}

bool AEverdelveDungeon::Build()
{
	BeginBuild();
	FEverdelveLayout Layout(*this);
	evd::Result<evd::World> Created = Everdelve::CreateWorld(Toml, Additions, Seed);
	const evd::Status Status = Created ? Layout.Compute(*Created) : evd::Status(Created);
	return Adopt(Status, MoveTemp(*Created), nullptr, Layout);
}

void AEverdelveDungeon::BuildAsync()
{
	BeginBuild();
	bIsBuilding = true;
	AsyncTask(ENamedThreads::AnyBackgroundThreadNormalTask,
	          [Self = TWeakObjectPtr<AEverdelveDungeon>(this), Ticket = LatestBuild, Layout = FEverdelveLayout(*this),
	           Text = Toml, Added = Additions, WorldSeed = Seed]() mutable {
		          evd::Result<evd::World> Created = Everdelve::CreateWorld(Text, Added, WorldSeed);
		          const evd::Status Status = Created ? Layout.Compute(*Created) : evd::Status(Created);
		          AsyncTask(ENamedThreads::GameThread,
		                    [Self, Ticket, Status, Made = MoveTemp(*Created), Done = MoveTemp(Layout)]() mutable {
			                    if (Self.IsValid() && Self->LatestBuild == Ticket)
			                    {
				                    Self->FinishBuild(Status, MoveTemp(Made), Done);
			                    }
		                    });
	          });
}

void AEverdelveDungeon::FinishBuild(const evd::Status& Status, evd::World Created, const FEverdelveLayout& Layout)
{
	bIsBuilding = false;
	if (Status && bRefreshIsDue)
	{
		FEverdelveLayout Latest(*this);
		const evd::Status LaidOut = Latest.Compute(Created);
		Adopt(LaidOut, MoveTemp(Created), nullptr, Latest);
	}
	else
	{
		Adopt(Status, MoveTemp(Created), nullptr, Layout);
	}
}

bool AEverdelveDungeon::BuildFromSubsystem(UEverdelveSubsystem* Subsystem)
{
	CancelBuild();
	FEverdelveLayout Layout(*this);
	const evd::Status Status = Subsystem != nullptr && Subsystem->GetNative()
	                               ? Layout.Compute(Subsystem->GetNative())
	                               : evd::Status(EVD_ERROR_HANDLE, "the subsystem has no world to build from");
	return Adopt(Status, evd::World(), Subsystem, Layout);
}

bool AEverdelveDungeon::Refresh()
{
	if (bIsBuilding)
	{
		bRefreshIsDue = true;
		return true;
	}
	FEverdelveLayout Layout(*this);
	return Show(HasWorld() ? Layout.Compute(GetNative()) : evd::Status(EVD_ERROR_CONFIG, TCHAR_TO_UTF8(*LastError)),
	            Layout);
}

bool AEverdelveDungeon::Adopt(const evd::Status& Status, evd::World Created, UEverdelveSubsystem* Subsystem,
                              const FEverdelveLayout& Layout)
{
	if (Status)
	{
		Own = MoveTemp(Created);
		Lender = Subsystem;
	}
	return Show(Status, Layout);
}

bool AEverdelveDungeon::Show(const evd::Status& Status, const FEverdelveLayout& Layout)
{
	if (!Succeeded(Status))
	{
		OnBuilt.Broadcast(false);
		return false;
	}
	for (int32 Index = 0; Index < Layout.Instances.Num(); ++Index)
	{
		UInstancedStaticMeshComponent* Component = PieceComponents[Index];
		Component->ClearInstances();
		const FEverdelveKitMesh* Entry = Kit.Find(static_cast<EEverdelvePiece>(Index));
		if (Entry != nullptr && Entry->Mesh != nullptr)
		{
			Component->SetStaticMesh(Entry->Mesh);
			Component->SetMaterial(0, Entry->Material);
			Component->AddInstances(Layout.Instances[Index], false);
		}
	}
	Shown = {GetNative().handle().id, Layout.LevelIndex, Layout.Area};
	bIsCurrent = true;
	if (bIsPlaying)
	{
		Announce();
	}
	return true;
}

void AEverdelveDungeon::Announce()
{
	// An edit leaves the actors alone: they may have moved or been hurt.
	if (Populated.World != Shown.World || Populated.Level != Shown.Level || Populated.Area != Shown.Area)
	{
		DestroyActors();
		Populated = Shown;
		SpawnRoomActors();
		SpawnObjectActors();
	}
	OnBuilt.Broadcast(true);
}

evd::World& AEverdelveDungeon::GetNative()
{
	if (Lender.IsValid())
	{
		return Lender->GetNative();
	}
	if (Own)
	{
		return Own;
	}
	// A world made here would stall the game thread, and the build would then replace it and its edits.
	if (bIsBuilding || (bBuildInBackground && IsInGame() && !bIsPlaying))
	{
		Succeeded(evd::Status(EVD_ERROR_HANDLE, "the dungeon is still building: wait for On Built"));
	}
	else
	{
		Take(Everdelve::CreateWorld(Toml, Additions, Seed), Own);
	}
	return Own;
}

bool AEverdelveDungeon::HasWorld()
{
	return static_cast<bool>(GetNative());
}

bool AEverdelveDungeon::Succeeded(const evd::Status& Status)
{
	return Everdelve::Succeeded(Status, LastError);
}

FVector AEverdelveDungeon::TileToLocation(FIntPoint Tile) const
{
	return PositionToLocation(FVector2D(Tile.X + 0.5, Tile.Y + 0.5));
}

FIntPoint AEverdelveDungeon::LocationToTile(FVector Location) const
{
	const FVector2D Position = LocationToPosition(Location);
	return FIntPoint(FMath::FloorToInt32(Position.X), FMath::FloorToInt32(Position.Y));
}

FVector AEverdelveDungeon::PositionToLocation(FVector2D Position) const
{
	return GetActorTransform().TransformPosition(FVector(Position.X * TileSize, Position.Y * TileSize, 0));
}

FVector2D AEverdelveDungeon::LocationToPosition(FVector Location) const
{
	const FVector Local = GetActorTransform().InverseTransformPosition(Location);
	return FVector2D(Local.X / TileSize, Local.Y / TileSize);
}
