#pragma once

#include "EverdelveDungeon.h"

/** Where a level's meshes go. It copies what it needs from the actor, so that any thread may compute it. */
struct FEverdelveLayout
{
	explicit FEverdelveLayout(const AEverdelveDungeon& Dungeon);

	evd::Status Compute(const evd::World& Source);

	/** The middle of some tiles' floor, in the actor's space. */
	static FVector MiddleOf(evd::Rect Tiles, double Side);

	int32 LevelIndex;
	evd::Rect Area;
	/** The instances of each piece. */
	TArray<TArray<FTransform>> Instances;

private:
	evd::Status PlaceTiles(const evd::World& Source);
	evd::Status PlaceCells(const evd::World& Source);
	bool Place(EEverdelvePiece Piece, evd::Rect Tiles, uint32 Turns, double Stretch);

	bool bFromCells;
	double TileSize;
	/** Of the pieces that have a mesh. */
	TMap<EEverdelvePiece, FTransform> Offsets;
};
