@tool
extends RefCounted
## Works out where each item of a mesh kit stands in an area of one level.

const PIECE_NAMES: Dictionary = {
	Everdelve.PIECE_FLOOR: "floor",
	Everdelve.PIECE_CEILING: "ceiling",
	Everdelve.PIECE_WALL: "wall",
	Everdelve.PIECE_INNER_CORNER: "inner_corner",
	Everdelve.PIECE_OUTER_CORNER: "outer_corner",
	Everdelve.PIECE_DOOR: "door",
}
const WALL_PIECES: int = (
	Everdelve.PIECE_WALL | Everdelve.PIECE_INNER_CORNER | Everdelve.PIECE_OUTER_CORNER
)
const NO_ITEM: int = -1

## The tiles that stairs pass through.
var floor_hole: Vector2i = Vector2i.MIN
var ceiling_hole: Vector2i = Vector2i.MIN

var _world: EverdelveWorld
var _level: int
var _cell: Vector3
var _pieces: int
## The item for each Vector2i(piece, kind).
var _items: Dictionary = {}
## By kind, the item that stands on each of its tiles.
var _props: Dictionary = {}
var _wall_kinds: Array[int] = []


func _init(
	world: EverdelveWorld,
	level: int,
	kinds: Array[Dictionary],
	kit: MeshLibrary,
	cell: Vector3,
	has_ceilings: bool
) -> void:
	_world = world
	_level = level
	_cell = cell
	_pieces = Everdelve.PIECE_ALL & ~(0 if has_ceilings else Everdelve.PIECE_CEILING)
	for kind: Dictionary in kinds:
		# A secret door must not stand out from its wall.
		var title: String = "room_wall" if kind.kind == Everdelve.TILE_SECRET_DOOR else kind.name
		var prop: int = NO_ITEM if title in PIECE_NAMES.values() else kit.find_item_by_name(title)
		for piece: int in PIECE_NAMES:
			var item: int = kit.find_item_by_name("%s:%s" % [PIECE_NAMES[piece], title])
			if item == NO_ITEM and not (prop != NO_ITEM and piece & WALL_PIECES):
				item = kit.find_item_by_name(PIECE_NAMES[piece])
			_items[Vector2i(piece, kind.kind)] = item
		if prop != NO_ITEM:
			_props[kind.kind] = prop
		if kind.look == Everdelve.LOOK_WALL:
			_wall_kinds.append(kind.kind)


## By item, the transforms of its copies.
func read(area: Rect2i) -> Dictionary:
	var placed: Dictionary = {}
	_add_pieces(placed, area)
	var tiles: PackedByteArray = _world.read_tiles(_level, area)
	for kind: int in _props:
		var index: int = tiles.find(kind)
		while index >= 0:
			@warning_ignore("integer_division")
			var tile: Vector2i = area.position + Vector2i(index % area.size.x, index / area.size.x)
			_add(placed, _props[kind], tile, 0)
			if kind in _wall_kinds:
				_surround(placed, tile, kind)
			index = tiles.find(kind, index + 1)
	return placed


## The library gives a tile that looks like wall no pieces, so a prop's tile gets them here.
func _surround(placed: Dictionary, tile: Vector2i, kind: int) -> void:
	for piece: int in [Everdelve.PIECE_FLOOR, Everdelve.PIECE_CEILING]:
		if piece & _pieces:
			_add(placed, _items[Vector2i(piece, kind)], tile, 0)
	var sides: Array[int] = []
	for step: Vector2i in [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]:
		sides.append(_world.get_tile(_level, tile + step))
	for turns: int in sides.size():
		if sides[turns] in _wall_kinds:
			_add(placed, _items[Vector2i(Everdelve.PIECE_WALL, sides[turns])], tile, turns)
			if sides[(turns + 1) % 4] in _wall_kinds:
				_add(
					placed,
					_items[Vector2i(Everdelve.PIECE_INNER_CORNER, sides[turns])],
					tile,
					turns
				)


func _add_pieces(placed: Dictionary, area: Rect2i) -> void:
	var found: Dictionary = _world.read_instances(_level, area, _pieces)
	var tiles: PackedInt32Array = found.tiles
	var pieces: PackedByteArray = found.pieces
	var kinds: PackedByteArray = found.kinds
	var turns: PackedByteArray = found.turns
	var widths: PackedInt32Array = found.widths
	for index: int in pieces.size():
		var piece: int = pieces[index]
		var tile: Vector2i = Vector2i(tiles[2 * index], tiles[2 * index + 1])
		if piece == Everdelve.PIECE_FLOOR and tile == floor_hole:
			continue
		if piece == Everdelve.PIECE_CEILING and tile == ceiling_hole:
			continue
		var item: int = _items.get(Vector2i(piece, kinds[index]), NO_ITEM)
		# A wide door is a row of door pieces.
		for offset: int in widths[index]:
			var along: Vector2i = Vector2i.DOWN if turns[index] % 2 else Vector2i.RIGHT
			_add(placed, item, tile + along * offset, turns[index])


func _add(placed: Dictionary, item: int, tile: Vector2i, turns: int) -> void:
	if item != NO_ITEM:
		var centre: Vector3 = Vector3(tile.x + 0.5, 0, tile.y + 0.5) * _cell
		var copies: Array = placed.get_or_add(item, [])
		copies.append(Transform3D(Basis(Vector3.DOWN, turns * PI / 2), centre))
