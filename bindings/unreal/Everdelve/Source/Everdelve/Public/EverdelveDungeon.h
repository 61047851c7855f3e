#pragma once

#include "CoreMinimal.h"
#include "EverdelveWorld.h"
#include "GameFramework/Actor.h"

#include "EverdelveDungeon.generated.h"

class UEverdelveSubsystem;
class UInstancedStaticMeshComponent;
class UMaterialInterface;
class UStaticMesh;
struct FEverdelveLayout;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FEverdelveBuilt, bool, bSucceeded);

/** The parts of a modular kit, as they stand before any turn. North is -Y and east is +X. */
UENUM(BlueprintType)
enum class EEverdelvePiece : uint8
{
	Floor,
	Ceiling,
	/** Along the north side of a floor tile. */
	Wall,
	/** In the north-east corner of a floor tile. */
	InnerCorner,
	/** Round the north-east corner of a floor tile. */
	OuterCorner,
	/** Spans one tile along X, and is stretched over a wider door. */
	Door,
	/** A cell that is open to the north. */
	CellEnd,
	/** Open to the north and south. */
	CellStraight,
	/** Open to the north and east. */
	CellCorner,
	/** Open to the north, east and south. */
	CellTee,
	CellCross,
	/** A room with its door to the north. Without a mesh, CellEnd stands in. */
	CellRoom,
	/** The hub, turned as its shape would be. Without a mesh, that shape stands in. */
	CellHub,
};

USTRUCT(BlueprintType)
struct FEverdelveKitMesh
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Everdelve")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** Replaces the mesh's first material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Everdelve")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** Places the mesh relative to the middle of its tile or cell, at floor height, before the turn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Everdelve")
	FTransform Offset;
};

/** Shows one level as instanced meshes and actors. A tile's x and y run along the actor's X and Y. */
UCLASS()
class EVERDELVE_API AEverdelveDungeon : public AActor, public IEverdelveWorld
{
	GENERATED_BODY()

public:
	AEverdelveDungeon();

	/** The config of the dungeon that is built when the actor is placed, changed or spawned. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, ReplicatedUsing = OnRep_World, Category = "Everdelve",
	          meta = (MultiLine = true, ExposeOnSpawn = true))
	FString Toml = TEXT("preset = \"bsp\"");

	/** Further TOML, such as rooms, which is added to the config in order. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, ReplicatedUsing = OnRep_World, Category = "Everdelve",
	          meta = (MultiLine = true, ExposeOnSpawn = true))
	TArray<FString> Additions;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, ReplicatedUsing = OnRep_World, Category = "Everdelve",
	          meta = (ExposeOnSpawn = true))
	int64 Seed = 1;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, ReplicatedUsing = OnRep_View, Category = "Everdelve",
	          meta = (ClampMin = "0", ExposeOnSpawn = true))
	int32 LevelIndex = 0;

	/** The part of an endless level to build. A bounded level is built whole. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, ReplicatedUsing = OnRep_View, Category = "Everdelve",
	          meta = (ExposeOnSpawn = true))
	FEverdelveArea EndlessArea;

	/** Places one mesh for each cell of a walker level, in place of floors and walls. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, ReplicatedUsing = OnRep_View, Category = "Everdelve",
	          meta = (ExposeOnSpawn = true))
	bool bFromCells = false;

	/** The side of a tile in centimetres. The default kit fits 200. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, ReplicatedUsing = OnRep_View, Category = "Everdelve",
	          meta = (ClampMin = "1", ExposeOnSpawn = true))
	double TileSize = 200;

	/** Whether the builds that the actor starts itself in a game, at Begin Play and on clients, use Build Async. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Replicated, Category = "Everdelve", meta = (ExposeOnSpawn = true))
	bool bBuildInBackground = false;

	/** What to spawn on each template, by its name. The pivot is the middle of the picture, at floor height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Everdelve")
	TMap<FString, TSubclassOf<AActor>> RoomActors;

	/** What to spawn on each object, by its kind's name: entrance, exit, item, monster, key, or one of the config's
	 * spawns. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Everdelve")
	TMap<FString, TSubclassOf<AActor>> ObjectActors;

	/** Fires in a game once the meshes and actors stand, and whenever a build fails. */
	UPROPERTY(BlueprintAssignable, Category = "Everdelve")
	FEverdelveBuilt OnBuilt;

	/** A piece without a mesh is left out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Everdelve")
	TMap<EEverdelvePiece, FEverdelveKitMesh> Kit;

	/** Why the latest build failed. A failed Build node keeps the meshes, and a failed construction clears them. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Transient, Category = "Everdelve")
	FString LastError;

	/** One for each EEverdelvePiece, in order. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Everdelve")
	TArray<TObjectPtr<UInstancedStaticMeshComponent>> PieceComponents;

	/** Builds from this actor's own config and seed. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool Build();

	/** The same, but generates on another thread, and ends with On Built. A later build supersedes it. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	void BuildAsync();

	/** Shows the edits to the world that it has, or another Level Index of it. It waits for a Build Async. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool Refresh();

	/** Builds from the game's world, with its edits. */
	UFUNCTION(BlueprintCallable, Category = "Everdelve")
	bool BuildFromSubsystem(UEverdelveSubsystem* Subsystem);

	/** The middle of a tile's floor, in world space. */
	UFUNCTION(BlueprintPure, Category = "Everdelve")
	FVector TileToLocation(FIntPoint Tile) const;

	UFUNCTION(BlueprintPure, Category = "Everdelve")
	FIntPoint LocationToTile(FVector Location) const;

	/** The same for an exact position in tiles, as any-angle paths and rays have. */
	UFUNCTION(BlueprintPure, Category = "Everdelve")
	FVector PositionToLocation(FVector2D Position) const;

	UFUNCTION(BlueprintPure, Category = "Everdelve")
	FVector2D LocationToPosition(FVector Location) const;

	/** The id of the object or room that an actor was spawned for on this machine, or 0. Its owner is this dungeon. */
	UFUNCTION(BlueprintPure, Category = "Everdelve")
	int64 GetSpawnedId(AActor* Actor) const;

	/** The world that it was last built from. Without one, it makes one, unless a background build will. */
	virtual evd::World& GetNative() override;

	virtual void OnConstruction(const FTransform& Transform) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
	virtual void PostRepNotifies() override;

	UFUNCTION()
	void OnRep_World();

	UFUNCTION()
	void OnRep_View();

protected:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	/** A part of one level of one world. */
	struct FView
	{
		uint64_t World = 0;
		int32 Level = 0;
		evd::Rect Area{};
	};

	virtual bool HasWorld() override;
	virtual bool Succeeded(const evd::Status& Status) override;

	/** Brings the meshes up to date with the settings. */
	void CatchUp();
	bool IsInGame() const;
	void CancelBuild();
	void BeginBuild();
	void FinishBuild(const evd::Status& Status, evd::World Created, const FEverdelveLayout& Layout);
	bool Adopt(const evd::Status& Status, evd::World Created, UEverdelveSubsystem* Subsystem,
	           const FEverdelveLayout& Layout);
	bool Show(const evd::Status& Status, const FEverdelveLayout& Layout);
	void Announce();

	void SpawnRoomActors();
	void SpawnObjectActors();
	void Spawn(TSubclassOf<AActor> ActorClass, const FTransform& Local, int64 Id,
	           ESpawnActorCollisionHandlingMethod Handling);
	void DestroyActors();

	/** Makes clients build again when the server does, even from the same settings. */
	UPROPERTY(Transient, ReplicatedUsing = OnRep_World)
	int32 Rebuilds = 0;

	evd::World Own;
	/** The subsystem whose world it shows, if it is not its own. */
	TWeakObjectPtr<UEverdelveSubsystem> Lender;
	FView Shown;
	FView Populated;
	TMap<TWeakObjectPtr<AActor>, int64> Spawned;
	/** A background build that ends after a later build began is dropped. */
	uint32 LatestBuild = 0;
	bool bIsBuilding = false;
	/** Whether Refresh was called since the background build began. */
	bool bRefreshIsDue = false;
	bool bIsCurrent = false;
	bool bIsPlaying = false;
	bool bHasNews = false;
};
