@tool
class_name EverdelveLayer
extends Resource
## Which tiles one TileMapLayer shows, and where their pictures are in the tile set.
##
## Pictures are counted from [member atlas_origin] in rows of [member columns], one variant's whole
## set after another. With [constant TERRAIN], the tile set's own terrain says where they are.

enum Tiles {
	WALLS,
	FLOORS,
	BLOCKED,
	OPAQUE,
	ONE_KIND,
	OTHER_WALLS,  ## Each declared kind that no layer names and that looks like wall, in its colour.
	OTHER_FLOORS,  ## The same for the rest of those that are walkable.
	OTHER_OBSTACLES,  ## The same for the rest, such as pits.
}
enum Layout {
	PLAIN,  ## One picture.
	UNDERLAY,  ## One picture, which reaches half a tile under the neighbours.
	SIDES,  ## 16 pictures, by the sides that continue the layer.
	BLOB,  ## 47 pictures, in the order of [method Everdelve.read_blob_masks].
	DUAL_GRID,  ## 16 pictures, each drawn on the corner between four tiles.
	TERRAIN,  ## The tiles of a terrain on a square grid, in any of Godot's three modes.
}

const NO_PICTURE: PackedInt32Array = [-1, 0, 0, 0]
## The neighbour that each bit of a blob mask stands for.
const NEIGHBOURS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]

## The tiles to draw.
@export var tiles: Tiles = Tiles.WALLS:
	set(value):
		tiles = value
		emit_changed()
## With [constant ONE_KIND], the tile kind to draw.
@export_range(0, 255) var kind: int = Everdelve.TILE_ROOM:
	set(value):
		kind = value
		emit_changed()
## The name of that kind, in place of its number. A world that lacks it gets no such layer.
@export var kind_name: String = "":
	set(value):
		kind_name = value
		emit_changed()
## Multiplies the pictures' colours.
@export var tint: Color = Color.WHITE:
	set(value):
		tint = value
		emit_changed()
## How a tile's neighbours choose its picture.
@export var layout: Layout = Layout.PLAIN:
	set(value):
		layout = value
		emit_changed()
## The layer's [member CanvasItem.z_index]. Give a higher one to a layer that covers another.
@export var z_index: int = -1:
	set(value):
		z_index = value
		emit_changed()
## The atlas source that holds the pictures.
@export var source_id: int = 0:
	set(value):
		source_id = value
		emit_changed()
## The atlas coordinates of the first picture.
@export var atlas_origin: Vector2i = Vector2i.ZERO:
	set(value):
		atlas_origin = value
		emit_changed()
## The pictures in each row.
@export_range(1, 256) var columns: int = 16:
	set(value):
		columns = value
		emit_changed()
## The sets of pictures that mean the same. Each tile always picks the same one.
@export_range(1, 256) var variants: int = 1:
	set(value):
		variants = value
		emit_changed()
## With [constant TERRAIN], the terrain set.
@export var terrain_set: int = 0:
	set(value):
		terrain_set = value
		emit_changed()
## With [constant TERRAIN], the terrain.
@export var terrain: int = 0:
	set(value):
		terrain = value
		emit_changed()


## The `layer` argument of [method EverdelveWorld.read_tile_map_data].
func get_layer() -> int:
	return kind if tiles == Tiles.ONE_KIND else Everdelve.LAYER_WALLS + tiles


## Whether it is the layer for this entry of [method EverdelveWorld.read_tile_kinds].
func names(entry: Dictionary) -> bool:
	return (
		tiles == Tiles.ONE_KIND and (entry.name == kind_name if kind_name else entry.kind == kind)
	)


## Whether it draws such an entry when no layer names it.
func suits(entry: Dictionary) -> bool:
	if entry.look == Everdelve.LOOK_WALL:
		return tiles == Tiles.OTHER_WALLS
	var wanted: Tiles = Tiles.OTHER_FLOORS if entry.walkable else Tiles.OTHER_OBSTACLES
	return tiles == wanted and entry.look != Everdelve.LOOK_VOID


## Its `scheme` argument.
func get_scheme() -> int:
	match layout:
		Layout.BLOB, Layout.TERRAIN:
			return Everdelve.AUTOTILE_BLOB
		Layout.UNDERLAY, Layout.DUAL_GRID:
			return Everdelve.AUTOTILE_DUAL_GRID
	return Everdelve.AUTOTILE_SIDES


## Its `pictures` argument.
func get_pictures(tile_set: TileSet) -> PackedInt32Array:
	if layout == Layout.TERRAIN:
		return _terrain_pictures(tile_set)
	var count: int = Everdelve.read_blob_masks().size() if layout == Layout.BLOB else 16
	var is_single: bool = layout in [Layout.PLAIN, Layout.UNDERLAY]
	var pictures: PackedInt32Array = []
	for variant: int in variants:
		for index: int in count:
			var number: int = variant if is_single else variant * count + index
			@warning_ignore("integer_division")
			var cell: Vector2i = atlas_origin + Vector2i(number % columns, number / columns)
			var is_empty: bool = index == 0 and get_scheme() == Everdelve.AUTOTILE_DUAL_GRID
			pictures += NO_PICTURE if is_empty else PackedInt32Array([source_id, cell.x, cell.y, 0])
	return pictures


func _terrain_pictures(tile_set: TileSet) -> PackedInt32Array:
	var by_mask: Dictionary = {}
	var used_bits: int = 0
	var source: TileSetAtlasSource = tile_set.get_source(source_id)
	for index: int in source.get_tiles_count() if source else 0:
		var cell: Vector2i = source.get_tile_id(index)
		for nth: int in source.get_alternative_tiles_count(cell):
			var alternative: int = source.get_alternative_tile_id(cell, nth)
			var data: TileData = source.get_tile_data(cell, alternative)
			if data.terrain_set != terrain_set or data.terrain != terrain:
				continue
			var mask: int = 0
			for bit: int in NEIGHBOURS.size():
				if data.is_valid_terrain_peering_bit(NEIGHBOURS[bit]):
					used_bits |= 1 << bit
					mask |= int(data.get_terrain_peering_bit(NEIGHBOURS[bit]) == terrain) << bit
			var matching: Array = by_mask.get_or_add(mask, [])
			matching.append(PackedInt32Array([source_id, cell.x, cell.y, alternative]))

	var pictures: PackedInt32Array = []
	for variant: int in variants:
		for mask: int in Everdelve.read_blob_masks():
			var matching: Array = by_mask.get(mask & used_bits, [NO_PICTURE])
			pictures += matching[variant % matching.size()]
	return pictures
