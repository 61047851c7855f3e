// What the tests look at.
#pragma once

inline bool Mentions(const FString& Text, const char* Part)
{
	return mentions(TCHAR_TO_UTF8(*Text), Part);
}

inline const std::vector<FTransform>& InstancesOf(AEverdelveDungeon& Dungeon, EEverdelvePiece Piece)
{
	return Dungeon.PieceComponents[static_cast<int32>(Piece)]->TestInstances;
}

/** The kind of the tile under a point of an instance's mesh. */
inline uint8 KindUnder(const evd::World& World, const FTransform& Instance, double X, double Y)
{
	const FVector Point = Instance.TransformPosition(FVector(X, Y, 0));
	return *World.get_tile(0, {FMath::FloorToInt32(Point.X / 200), FMath::FloorToInt32(Point.Y / 200)});
}
