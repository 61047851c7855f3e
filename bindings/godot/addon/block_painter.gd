@tool
extends RefCounted
## Paints a block's TileMapLayers, one in each step, and leaves alone those that have not changed.

## The length of a `tile_map_data` with no cells.
const EMPTY_DATA: int = 2
## A TileMapLayer's metadata: the index of its pass, and the data that it was given.
const PASS: StringName = &"_pass"
const DATA: StringName = &"_data"
const FIRST_DECLARED: int = 16
## Each declared kind's hue is this much of a turn from the last, which spreads any number evenly.
const GOLDEN_TURN: float = 0.381966


## One TileMapLayer of each block.
class Pass:
	var source: EverdelveLayer
	## The `layer` and `pictures` of EverdelveWorld.read_tile_map_data.
	var layer: int
	var pictures: PackedInt32Array
	var tint: Color


var _style: EverdelveStyle
var _world: EverdelveWorld
var _passes: Array[Pass] = []
var _kinds: Array[Dictionary] = []
var _pictures: Dictionary = {}
## The block in hand, and the data that its passes are still to get, by index.
var _block: Node2D
var _pending: Dictionary = {}


func _init(style: EverdelveStyle) -> void:
	_style = style
	for layer: EverdelveLayer in style.layers:
		if layer and style.tile_set:
			_pictures[layer] = layer.get_pictures(style.tile_set)


## Takes the world, and works out the passes for its [param kinds].
func begin(world: EverdelveWorld, kinds: Array[Dictionary]) -> void:
	_world = world
	if kinds == _kinds:
		return
	_kinds = kinds
	_passes.clear()
	var others: Array[Dictionary] = kinds.filter(_is_left_over)
	for layer: EverdelveLayer in _pictures:
		if layer.tiles < EverdelveLayer.Tiles.ONE_KIND:
			_add_pass(layer, layer.get_layer(), layer.tint)
		for kind: Dictionary in kinds:
			if layer.names(kind):
				_add_pass(layer, kind.kind, layer.tint)
			elif layer.suits(kind) and kind in others:
				var hue: float = fmod(kind.kind * GOLDEN_TURN, 1.0)
				var colour: Color = _style.kind_colors.get(kind.name, Color.from_hsv(hue, 0.5, 0.8))
				_add_pass(layer, kind.kind, layer.tint * colour)


## Finds the layers of a block that differ from the world's, for [method step] to paint.
## [param tiles] has the kinds of the area and of the tiles round it.
func plan(block: Node2D, level: int, area: Rect2i, tiles: PackedByteArray) -> void:
	_block = block
	for index: int in _passes.size():
		var it: Pass = _passes[index]
		var data: PackedByteArray = []
		if it.layer >= Everdelve.LAYER_WALLS or _has_kind(tiles, it.layer):
			var scheme: int = it.source.get_scheme()
			data = _world.read_tile_map_data(level, area, it.layer, scheme, it.pictures, index)
		if data.size() > EMPTY_DATA:
			_pending[index] = data
	for node: Node in block.get_children():
		if not node.has_meta(PASS):
			continue
		var index: int = node.get_meta(PASS)
		if index in _pending and _pending[index] == node.get_meta(DATA):
			_pending.erase(index)
		elif index not in _pending:
			node.free()


## Paints one layer, and tells whether there was any.
func step() -> bool:
	for index: int in _pending:
		var node: TileMapLayer = _layer_node(index)
		node.tile_map_data = _pending[index]
		node.set_meta(DATA, _pending[index])
		_pending.erase(index)
		# Godot would do this at the end of the frame, where the budget cannot count it.
		node.update_internals()
		return true
	return false


## Drops the work on the block in hand.
func cancel() -> void:
	_pending.clear()


func _has_kind(tiles: PackedByteArray, kind: int) -> bool:
	# A secret door is drawn as a room's wall.
	return (
		kind in tiles or (kind == Everdelve.TILE_ROOM_WALL and Everdelve.TILE_SECRET_DOOR in tiles)
	)


func _is_left_over(kind: Dictionary) -> bool:
	var names_it: Callable = func(layer: EverdelveLayer) -> bool: return layer.names(kind)
	return kind.kind >= FIRST_DECLARED and not _pictures.keys().any(names_it)


func _add_pass(source: EverdelveLayer, layer: int, tint: Color) -> void:
	var added: Pass = Pass.new()
	added.source = source
	added.layer = layer
	added.pictures = _pictures[source]
	added.tint = tint
	_passes.append(added)


func _layer_node(index: int) -> TileMapLayer:
	var place: int = 0
	for node: Node in _block.get_children():
		var own: int = node.get_meta(PASS, _passes.size())
		if own == index:
			return node
		place += int(own < index)
	var it: Pass = _passes[index]
	var node: TileMapLayer = TileMapLayer.new()
	node.set_meta(PASS, index)
	node.tile_set = _style.tile_set
	node.z_index = it.source.z_index
	node.self_modulate = it.tint
	node.collision_enabled = false
	node.navigation_enabled = false
	if it.source.get_scheme() == Everdelve.AUTOTILE_DUAL_GRID:
		node.position = _style.tile_set.tile_size / -2.0
	_block.add_child(node)
	_block.move_child(node, place)
	return node
