#include "EverdelveSubsystem.h"

#include "EverdelveModule.h"

bool UEverdelveSubsystem::CreateWorld(const FString& Toml, int64 Seed)
{
	return Adopt(Everdelve::CreateWorld(Toml, Seed));
}

bool UEverdelveSubsystem::SaveWorld(TArray<uint8>& Bytes)
{
	evd::List<uint8_t> Save;
	bool bSaved = HasWorld() && Take(Native.save(), Save);
	if (Save.size() > INT32_MAX)
	{
		bSaved = Succeeded({EVD_ERROR_LIMIT, "the save is too large for an array: use save_file in C++"});
		Save.clear();
	}
	Bytes = TArray<uint8>(Save.data(), static_cast<int32>(Save.size()));
	return bSaved;
}

bool UEverdelveSubsystem::LoadWorld(const TArray<uint8>& Bytes)
{
	return Succeeded(Everdelve::LibraryStatus()) &&
	       Adopt(evd::World::load({Bytes.GetData(), static_cast<size_t>(Bytes.Num())}));
}

bool UEverdelveSubsystem::GetLevelBounds(int32 Level, FEverdelveArea& Bounds)
{
	evd::Rect Extent{};
	const bool bBounded = HasWorld() && Take(Native.get_level_bounds(Level), Extent);
	Bounds = Everdelve::ToUnreal(Extent);
	return bBounded;
}

bool UEverdelveSubsystem::GetStart(int32 Level, FIntPoint& Tile)
{
	evd::Point Start{};
	const bool bFound = HasWorld() && Take(Native.get_start(Level), Start);
	Tile = Everdelve::ToUnreal(Start);
	return bFound;
}

bool UEverdelveSubsystem::GetTile(int32 Level, FIntPoint Tile, uint8& Kind)
{
	Kind = EVD_TILE_VOID;
	return HasWorld() && Take(Native.get_tile(Level, Everdelve::ToNative(Tile)), Kind);
}

bool UEverdelveSubsystem::SetTile(int32 Level, FIntPoint Tile, uint8 Kind)
{
	return HasWorld() && Succeeded(Native.set_tile(Level, Everdelve::ToNative(Tile), Kind));
}

bool UEverdelveSubsystem::ReadRooms(int32 Level, FEverdelveArea Area, TArray<FEverdelveRoom>& Rooms)
{
	evd::List<EvdRoom> Found;
	const bool bRead = HasWorld() && Take(Native.read_rooms(Level, Everdelve::ToNative(Area)), Found);
	Rooms.Reset();
	for (const EvdRoom& Room : Found)
	{
		Rooms.Add(FEverdelveRoom{Room.id, Everdelve::ToUnreal(Room.bounds), Everdelve::ToUnreal(Room.centre)});
	}
	return bRead;
}

bool UEverdelveSubsystem::ReadObjects(int32 Level, FEverdelveArea Area, TArray<FEverdelveObject>& Objects)
{
	evd::List<EvdObject> Found;
	const bool bRead = HasWorld() && Take(Native.read_objects(Level, Everdelve::ToNative(Area)), Found);
	Objects.Reset();
	for (const EvdObject& Object : Found)
	{
		const float Yaw = 90.0f * (static_cast<float>(Object.facing) - EVD_EAST);
		Objects.Add(FEverdelveObject{Object.id, static_cast<int32>(Object.kind), Everdelve::ToUnreal(Object.position),
		                             Yaw, Object.room});
	}
	return bRead;
}

bool UEverdelveSubsystem::RemoveObject(int32 Level, int64 Id)
{
	return HasWorld() && Succeeded(Native.remove_object(Level, Id));
}

bool UEverdelveSubsystem::GetStairsDestination(int32 Level, int64 Stairs, int32& ArrivalLevel, FIntPoint& ArrivalTile)
{
	EvdArrival Arrival{};
	const bool bLeadsOn = HasWorld() && Take(Native.get_stairs_destination(Level, Stairs), Arrival);
	ArrivalLevel = Arrival.level;
	ArrivalTile = Everdelve::ToUnreal(Arrival.position);
	return bLeadsOn;
}

bool UEverdelveSubsystem::FindPath(int32 Level, FIntPoint Start, FIntPoint Goal, bool bDiagonals,
                                   TArray<FIntPoint>& Tiles)
{
	Tiles.Reset();
	if (!HasWorld())
	{
		return false;
	}
	evd::PathQuery Query(Level, Everdelve::ToNative(Start), Everdelve::ToNative(Goal));
	Query.moves = bDiagonals ? EVD_MOVES_EIGHT : EVD_MOVES_FOUR;
	const evd::Result<evd::Path> Path = Native.find_path(Query);
	for (const evd::Point Tile : Path->points)
	{
		Tiles.Add(Everdelve::ToUnreal(Tile));
	}
	return Succeeded(Path);
}

bool UEverdelveSubsystem::HasLineOfSight(int32 Level, FIntPoint From, FIntPoint To)
{
	bool bVisible = false;
	return HasWorld() &&
	       Take(Native.get_line_of_sight(Level, Everdelve::ToNative(From), Everdelve::ToNative(To)), bVisible) &&
	       bVisible;
}

void UEverdelveSubsystem::Deinitialize()
{
	Native = evd::World();
	Super::Deinitialize();
}

bool UEverdelveSubsystem::HasWorld()
{
	return Native || Succeeded({EVD_ERROR_HANDLE, "there is no world: call Create World or Load World first"});
}

bool UEverdelveSubsystem::Succeeded(const evd::Status& Status)
{
	return Everdelve::Succeeded(Status, LastError);
}

bool UEverdelveSubsystem::Adopt(evd::Result<evd::World> Created)
{
	if (Created)
	{
		Native = MoveTemp(*Created);
	}
	return Succeeded(Created);
}
