@tool
extends RefCounted
## Turns a small area of one level into nodes: a body with merged colliders, and its TileMapLayers.

## The length of a `tile_map_data` with no cells.
const EMPTY_DATA: int = 2

var _world: EverdelveWorld
var _level: int
var _bounds: Rect2i
var _tile_set: TileSet
var _collision_layer: int
var _layers: Array[EverdelveLayer] = []
var _pictures: Array[PackedInt32Array] = []
var _shapes: Dictionary = {}


func _init(style: EverdelveStyle) -> void:
	_tile_set = style.tile_set
	for layer: EverdelveLayer in style.layers:
		if layer and _tile_set:
			_layers.append(layer)
			_pictures.append(layer.get_pictures(_tile_set))


func begin(world: EverdelveWorld, level: int, collision_layer: int) -> void:
	_world = world
	_level = level
	_bounds = world.get_level_bounds(level)
	_collision_layer = collision_layer


func paint(area: Rect2i, parent: Node2D) -> StaticBody2D:
	var block: StaticBody2D = StaticBody2D.new()
	block.position = Vector2(area.position) * Vector2(_tile_set.tile_size)
	block.collision_layer = _collision_layer
	block.collision_mask = 0
	if _collision_layer:
		_add_colliders(block, area)
	parent.add_child(block)
	for index: int in _layers.size():
		_add_layer(block, area, index)
	return block


func _add_layer(block: StaticBody2D, area: Rect2i, index: int) -> void:
	var layer: EverdelveLayer = _layers[index]
	var scheme: int = layer.get_scheme()
	var data: PackedByteArray = _world.read_tile_map_data(
		_level, area, layer.get_layer(), scheme, _pictures[index], index
	)
	if data.size() <= EMPTY_DATA:
		return
	var node: TileMapLayer = TileMapLayer.new()
	node.tile_set = _tile_set
	node.z_index = layer.z_index
	node.collision_enabled = false
	node.navigation_enabled = false
	if scheme == Everdelve.AUTOTILE_DUAL_GRID:
		node.position = _tile_set.tile_size / -2.0
	node.tile_map_data = data
	block.add_child(node)
	# Godot would do this at the end of the frame, where the budget cannot count it.
	node.update_internals()


func _add_colliders(block: StaticBody2D, area: Rect2i) -> void:
	# The void round a bounded level blocks too, in case its border is dug away.
	var solid: Rect2i = area
	if _bounds.has_area():
		solid = area.grow_individual(
			int(area.position.x == _bounds.position.x),
			int(area.position.y == _bounds.position.y),
			int(area.end.x == _bounds.end.x),
			int(area.end.y == _bounds.end.y)
		)
	var tile_size: Vector2 = _tile_set.tile_size
	var boxes: PackedInt32Array = _world.read_rectangles(_level, solid, Everdelve.LAYER_BLOCKED)
	for at: int in range(0, boxes.size(), 4):
		var corner: Vector2 = Vector2i(boxes[at], boxes[at + 1]) - area.position
		var size: Vector2 = Vector2(boxes[at + 2], boxes[at + 3]) * tile_size
		var id: int = block.create_shape_owner(block)
		block.shape_owner_set_transform(id, Transform2D(0.0, corner * tile_size + size / 2))
		block.shape_owner_add_shape(id, _shape(size))


func _shape(size: Vector2) -> RectangleShape2D:
	if size not in _shapes:
		var shape: RectangleShape2D = RectangleShape2D.new()
		shape.size = size
		_shapes[size] = shape
	return _shapes[size]
