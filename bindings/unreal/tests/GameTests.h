// The dungeon actor in a game: loaded with a map, built in the background, replicated and populated.
#pragma once

#include "Probes.h"

struct FTestGame
{
	explicit FTestGame(const TCHAR* Toml, ENetMode Mode = NM_Standalone)
	{
		Dungeon.TestWorld = &World;
		Dungeon.TestNetMode = Mode;
		Dungeon.Toml = Toml;
	}
	size_t Floors() { return InstancesOf(Dungeon, EEverdelvePiece::Floor).size(); }
	std::vector<AActor*> Alive(const UClass& Class) const
	{
		std::vector<AActor*> Found;
		for (const auto& Actor : World.TestActors)
		{
			if (Actor->TestLife && Actor->TestClass == &Class)
			{
				Found.push_back(Actor.get());
			}
		}
		return Found;
	}
	/** The address of a property, or null if it is not replicated. */
	const void* Replicated(const std::string& Name) const
	{
		TArray<FLifetimeProperty> Properties;
		Dungeon.GetLifetimeReplicatedProps(Properties);
		for (const FLifetimeProperty& Property : Properties)
		{
			if (Property.TestName == Name)
			{
				return Property.TestValue;
			}
		}
		return nullptr;
	}
	static void Tick()
	{
		for (const auto& Task : std::exchange(TestGameThreadTasks, {}))
		{
			Task();
		}
	}

	UWorld World;
	AEverdelveDungeon Dungeon;
};

inline const TCHAR* const TenBySix = TEXT("preset = 'blank'\nwidth = 12\nheight = 8");

inline void APlacedActorAnswersAndKeepsEdits()
{
	FTestGame Game(TenBySix);
	EXPECT(Game.Dungeon.SetTile(0, {1, 1}, EVD_TILE_WALL));
	Game.Dungeon.TestLoadWithMap();
	EXPECT(Game.Floors() == 59 && Game.Dungeon.OnBuilt.TestCalls == std::vector{true});
	EXPECT(Game.Dungeon.SetTile(0, {2, 1}, EVD_TILE_WALL) && Game.Dungeon.Refresh() && Game.Floors() == 58);
	EXPECT(Game.Dungeon.Build() && Game.Floors() == 60);

	UEverdelveSubsystem Subsystem;
	FEverdelveArea Bounds;
	EXPECT(Subsystem.CreateWorld(TEXT("preset = 'bsp'"), 1) && Game.Dungeon.BuildFromSubsystem(&Subsystem));
	EXPECT(Game.Dungeon.GetLevelBounds(0, Bounds) && Bounds.Width == 80);

	FTestGame Broken(TEXT("widht = 9"));
	EXPECT(!Broken.Dungeon.GetLevelBounds(0, Bounds) && !Broken.Dungeon.Refresh() &&
	       Mentions(Broken.Dungeon.LastError, "widht"));
}

inline void OnlyTheLatestBackgroundBuildIsShown()
{
	FTestGame Game(TenBySix);
	Game.Dungeon.bBuildInBackground = true;
	Game.Dungeon.FinishSpawning(FTransform());
	EXPECT(Game.Floors() == 0);
	Game.Dungeon.Additions.Add(TEXT("height = 9"));
	Game.Dungeon.BuildAsync();
	std::swap(TestGameThreadTasks.at(0), TestGameThreadTasks.at(1));
	FTestGame::Tick();
	EXPECT(Game.Floors() == 70 && Game.Dungeon.OnBuilt.TestCalls == std::vector{true});

	Game.Dungeon.Toml = TEXT("widht = 9");
	Game.Dungeon.BuildAsync();
	FTestGame::Tick();
	EXPECT(Game.Floors() == 70 && !Game.Dungeon.OnBuilt.TestCalls.back() && Mentions(Game.Dungeon.LastError, "widht"));

	// The sanitizers would see a task that touched an actor which is gone.
	std::make_unique<AEverdelveDungeon>()->BuildAsync();
	FTestGame::Tick();
}

inline void BeginPlayKeepsItsBuildAsync()
{
	for (const bool bIsSpawned : {false, true})
	{
		FTestGame Game(TenBySix);
		Game.Dungeon.ReceiveBeginPlay = [&] {
			Game.Dungeon.Additions.Add(TEXT("height = 9"));
			Game.Dungeon.BuildAsync();
		};
		bIsSpawned ? Game.Dungeon.FinishSpawning(FTransform()) : Game.Dungeon.TestLoadWithMap();
		EXPECT(Game.Dungeon.OnBuilt.TestCalls.empty());
		FTestGame::Tick();
		EXPECT(Game.Floors() == 70 && Game.Dungeon.OnBuilt.TestCalls == std::vector{true});
	}
}

inline void QueriesWaitForTheFirstBackgroundBuild()
{
	FTestGame Game(TenBySix);
	const auto Edit = [&] { return Game.Dungeon.SetTile(0, {1, 1}, EVD_TILE_WALL); };
	Game.Dungeon.bBuildInBackground = true;
	Game.Dungeon.ReceiveBeginPlay = [&] { EXPECT(!Edit() && Mentions(Game.Dungeon.LastError, "still building")); };
	Game.Dungeon.TestLoadWithMap();
	EXPECT(Game.Floors() == 0 && !Edit() && Mentions(Game.Dungeon.LastError, "still building"));
	FTestGame::Tick();
	EXPECT(Game.Floors() == 60 && Edit());
}

inline void RefreshWaitsForABackgroundBuild()
{
	FTestGame Game(TenBySix);
	Game.Dungeon.TestLoadWithMap();
	Game.Dungeon.Toml = TEXT("preset = 'cave'\nlevels = 2");
	Game.Dungeon.BuildAsync();
	Game.Dungeon.LevelIndex = 1;
	EXPECT(Game.Dungeon.Refresh() && Game.Dungeon.OnBuilt.TestCalls.size() == 1);
	FTestGame::Tick();
	const size_t Shown = Game.Floors();
	EXPECT(Game.Dungeon.OnBuilt.TestCalls.size() == 2 && Game.Dungeon.Build() && Game.Floors() == Shown);
}

inline void AClientFollowsEachRebuild()
{
	FTestGame Server(TenBySix);
	const int32* Rebuilds = static_cast<const int32*>(Server.Replicated("Rebuilds"));
	Server.Dungeon.TestLoadWithMap();
	EXPECT(Rebuilds != nullptr && *Rebuilds == 0 && Server.Dungeon.Build() && *Rebuilds == 1);

	FTestGame Client(TenBySix, NM_Client);
	const auto Send = [&](const TCHAR* Addition) {
		Client.Dungeon.Additions.Add(Addition);
		Client.Dungeon.OnRep_World();
		Client.Dungeon.PostRepNotifies();
	};
	UEverdelveSubsystem Subsystem;
	Client.Dungeon.bBuildInBackground = true;
	Client.Dungeon.TestLoadWithMap();
	EXPECT(Subsystem.CreateWorld(TEXT("preset = 'bsp'"), 1) && Client.Dungeon.BuildFromSubsystem(&Subsystem));
	Send(TEXT("height = 9"));
	Send(TEXT("height = 10"));
	FTestGame::Tick();
	EXPECT(Client.Floors() == 80 && Client.Dungeon.OnBuilt.TestCalls.size() == 2);
}

inline void AClientBuildsWhatTheServerSends()
{
	FTestGame Server(TEXT("preset = 'cave'"));
	FTestGame Client(TEXT("preset = 'bsp'"), NM_Client);
	EXPECT(Server.Dungeon.GetIsReplicated() && Server.Replicated("Seed") == &Server.Dungeon.Seed);
	const auto Send = [&] {
		Client.Dungeon.Toml = Server.Dungeon.Toml;
		Client.Dungeon.Seed = Server.Dungeon.Seed;
		Client.Dungeon.OnRep_World();
		Client.Dungeon.OnRep_World();
		Client.Dungeon.PostRepNotifies();
	};
	Server.Dungeon.FinishSpawning(FTransform());
	Client.Dungeon.OnConstruction(FTransform());
	Send();
	EXPECT(Client.Floors() == 0);
	Client.Dungeon.TestLoadWithMap();
	const size_t First = Server.Floors();
	EXPECT(First > 0 && Client.Floors() == First);

	Server.Dungeon.Seed = 2;
	EXPECT(Server.Dungeon.Build());
	Send();
	Client.Dungeon.PostRepNotifies();
	EXPECT(Server.Floors() != First && Client.Floors() == Server.Floors() &&
	       Client.Dungeon.OnBuilt.TestCalls.size() == 2);
}

inline void ActorsStandOnRoomsAndObjects()
{
	const std::vector<std::string> Picture{"#######", "+.....#", "#.#...+", "#.....#", "#....##", "#######"};
	std::string Toml = boss_toml + std::string("[[templates]]\nname = 'nook'\nroles = ['boss']\npicture = '''\n");
	for (const std::string& Row : Picture)
	{
		Toml += Row + "\n";
	}
	Toml += "'''";
	AActor Scenery, Stairs;
	Stairs.SetReplicates(true);
	UClass Nook{&Scenery}, Exit{&Stairs};

	for (int64 Seed = 1; Seed <= 16; ++Seed)
	{
		FTestGame Game(UTF8_TO_TCHAR(Toml.c_str()), Seed == 16 ? NM_Client : NM_Standalone);
		AEverdelveDungeon& Dungeon = Game.Dungeon;
		Dungeon.Seed = Seed;
		Dungeon.RoomActors.Add(TEXT("nook"), &Nook);
		Dungeon.ObjectActors.Add(TEXT("exit"), &Exit);
		Dungeon.ObjectActors.Add(TEXT("exti"), &Exit);
		Dungeon.FinishSpawning(FTransform());
		EXPECT(Game.Alive(Nook).size() == 1 && Game.Alive(Exit).size() == (Seed == 16 ? 0 : 1) &&
		       Mentions(Dungeon.LastError, "exti"));
		AActor* Room = Game.Alive(Nook).at(0);
		for (size_t Y = 1; Y < 5; ++Y)
		{
			for (size_t X = 1; X < 6; ++X)
			{
				const uint8 Kind = KindUnder(Dungeon.GetNative(), Room->GetActorTransform(),
				                             200 * static_cast<double>(X) - 600, 200 * static_cast<double>(Y) - 500);
				EXPECT((Kind == EVD_TILE_ROOM) == (Picture[Y][X] == '.'));
			}
		}
		for (AActor* Actor : Game.Alive(Exit))
		{
			const EvdObject Object = *Dungeon.GetNative().get_object(0, Dungeon.GetSpawnedId(Actor));
			EXPECT(Object.kind == EVD_OBJECT_EXIT &&
			       Dungeon.LocationToTile(Actor->GetActorTransform().TransformPosition({0, 0, 0})) ==
			           Everdelve::ToUnreal(Object.position));
		}
		EXPECT(Dungeon.Refresh() && Game.Alive(Nook) == std::vector{Room});
		Dungeon.LevelIndex = 1;
		EXPECT(Dungeon.Refresh() && Game.Alive(Nook).size() == 1 && Game.Alive(Nook).at(0) != Room);
		EXPECT(Dungeon.Destroy() && Game.Alive(Nook).empty() && Game.Alive(Exit).empty());
	}
}
