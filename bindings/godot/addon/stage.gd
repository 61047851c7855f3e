@tool
extends Node2D
## The nodes of the level that an [EverdelveMap] shows. A change of level starts a new stage.

const Block := preload("block.gd")
const BlockPainter := preload("block_painter.gd")
const ObjectSpawner := preload("object_spawner.gd")
const RoomSpawner := preload("room_spawner.gd")
const Solids := preload("solids.gd")

var objects: ObjectSpawner
var rooms: RoomSpawner
## By Vector3i(corner x, corner y, level).
var blocks: Dictionary = {}

var _map: EverdelveMap
var _world: EverdelveWorld
var _painter: BlockPainter
var _solids: Solids
var _shapes: Dictionary = {}
var _ground: Node2D = Node2D.new()
var _scenes: Node2D = Node2D.new()


func _init(map: EverdelveMap, painter: BlockPainter, room_scenes: Dictionary) -> void:
	_map = map
	_world = map.world
	_painter = painter
	var kinds: Array[Dictionary] = _world.read_tile_kinds()
	_painter.begin(_world, kinds)
	_solids = Solids.new(_world, kinds, map.collision_layer, map.kind_layers)
	objects = ObjectSpawner.new(_world, map.level, map.object_scenes, _scenes)
	objects.placed.connect(_place_object)
	rooms = RoomSpawner.new(_world, map.level, room_scenes, _scenes, map.get_tile_size())
	y_sort_enabled = map.y_sort_enabled
	_scenes.y_sort_enabled = map.y_sort_enabled
	add_child(_ground)
	add_child(_scenes)


## Brings a block up to date, but for the layers that the painter is left with.
func refresh(key: Vector3i, area: Rect2i) -> void:
	var block: Block = blocks.get(key)
	if not area.has_area():
		if blocks.erase(key):
			block.free()
		return
	if not block:
		block = Block.new(area.position, _map.get_tile_size(), _map.collision_layer)
		blocks[key] = block
	block.set_solids(_solids.read(key.z, area), _shapes)
	if _map.navigation_layers:
		block.set_mesh(
			_world.read_nav_mesh(key.z, area, Everdelve.LAYER_BLOCKED, _map.navigation_radius),
			_map.navigation_layers
		)
	if not block.get_parent():
		_ground.add_child(block)
	_painter.plan(block, key.z, area, _world.read_tiles(key.z, area.grow(1)))


## Hides it and switches it off at once. [method free_some] then frees it as time allows.
func retire() -> void:
	_painter.cancel()
	objects.abandon()
	# `hide` would have every layer throw away its drawing within this frame.
	RenderingServer.canvas_item_set_visible(_ground.get_canvas_item(), false)
	for block: Block in blocks.values():
		block.retire()
	_scenes.hide()
	# The change may come from a physics callback, in which bodies cannot be switched off.
	_scenes.set_deferred(&"process_mode", PROCESS_MODE_DISABLED)


## Frees one block or scene, and tells whether there was any.
func free_some() -> bool:
	for parent: Node2D in [_scenes, _ground]:
		if parent.get_child_count():
			parent.get_child(-1).free()
			return true
	return false


func _place_object(node: Node2D, tile: Vector2i, facing: int) -> void:
	node.position = _map.tile_to_local(tile)
	if _map.turn_objects:
		node.rotation = facing * PI / 2
