#include "EverdelveLayout.h"

#include "EverdelveModule.h"

// EEverdelvePiece lists the tile pieces in the order of their bits, then the shapes in theirs.
static_assert(1 << static_cast<int32>(EEverdelvePiece::Door) == EVD_PIECE_DOOR, "tile pieces");
static_assert(static_cast<int32>(EEverdelvePiece::CellEnd) + EVD_SHAPE_CROSS ==
                  static_cast<int32>(EEverdelvePiece::CellCross),
              "cell shapes");

FEverdelveLayout::FEverdelveLayout(const AEverdelveDungeon& Dungeon)
    : LevelIndex(Dungeon.LevelIndex), Area(Everdelve::ToNative(Dungeon.EndlessArea)), bFromCells(Dungeon.bFromCells),
      TileSize(Dungeon.TileSize)
{
	Instances.SetNum(Dungeon.PieceComponents.Num());
	for (const auto& Entry : Dungeon.Kit)
	{
		if (Entry.Value.Mesh != nullptr)
		{
			Offsets.Add(Entry.Key, Entry.Value.Offset);
		}
	}
}

evd::Status FEverdelveLayout::Compute(const evd::World& Source)
{
	const evd::Result<evd::Rect> Bounds = Source.get_level_bounds(LevelIndex);
	if (Bounds.failed())
	{
		return Bounds;
	}
	Area = Bounds ? *Bounds : Area;
	return bFromCells ? PlaceCells(Source) : PlaceTiles(Source);
}

FVector FEverdelveLayout::MiddleOf(evd::Rect Tiles, double Side)
{
	return FVector((Tiles.x + Tiles.width / 2.0) * Side, (Tiles.y + Tiles.height / 2.0) * Side, 0);
}

evd::Status FEverdelveLayout::PlaceTiles(const evd::World& Source)
{
	for (uint8 Index = 0; Index <= static_cast<uint8>(EEverdelvePiece::Door); ++Index)
	{
		const EEverdelvePiece Piece = static_cast<EEverdelvePiece>(Index);
		if (!Offsets.Contains(Piece))
		{
			continue;
		}
		const evd::Result<evd::List<EvdInstance>> Found = Source.read_instances(LevelIndex, Area, 1u << Index);
		if (!Found)
		{
			return Found;
		}
		for (const EvdInstance& Instance : *Found)
		{
			evd::Rect Tiles{Instance.tile.x, Instance.tile.y, 1, 1};
			(Instance.turns % 2 == 0 ? Tiles.width : Tiles.height) = static_cast<int32>(Instance.width);
			Place(Piece, Tiles, Instance.turns, Instance.width);
		}
	}
	return {};
}

evd::Status FEverdelveLayout::PlaceCells(const evd::World& Source)
{
	const evd::Result<evd::List<EvdCell>> Cells = Source.read_cells(LevelIndex);
	if (!Cells)
	{
		return Cells;
	}
	if (Cells->empty())
	{
		return {EVD_ERROR_CONFIG, "From Cells needs a level of the walker generator: set preset = \"walker\""};
	}
	for (const EvdCell& Cell : *Cells)
	{
		const EEverdelvePiece Own = Cell.kind == EVD_CELL_HUB ? EEverdelvePiece::CellHub : EEverdelvePiece::CellRoom;
		const auto Shape = static_cast<EEverdelvePiece>(static_cast<uint32>(EEverdelvePiece::CellEnd) + Cell.shape);
		const bool bUseOwn = Cell.kind != EVD_CELL_CORRIDOR && Offsets.Contains(Own);
		if (!Place(bUseOwn ? Own : Shape, Cell.bounds, Cell.turns, 1))
		{
			return {EVD_ERROR_CONFIG, "From Cells needs a mesh in the kit for each shape, Cell End to Cell Cross"};
		}
	}
	return {};
}

bool FEverdelveLayout::Place(EEverdelvePiece Piece, evd::Rect Tiles, uint32 Turns, double Stretch)
{
	const FTransform* Offset = Offsets.Find(Piece);
	if (Offset != nullptr)
	{
		// Seen from above with X to the right, Y points down and yaw runs clockwise, as the library's turns do.
		const FTransform Pivot(FRotator(0, 90.0 * Turns, 0), MiddleOf(Tiles, TileSize), FVector(Stretch, 1, 1));
		Instances[static_cast<int32>(Piece)].Add(*Offset * Pivot);
	}
	return Offset != nullptr;
}
