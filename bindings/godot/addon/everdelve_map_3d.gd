@tool
class_name EverdelveMap3D
extends Node3D
## Builds levels from a kit of meshes, with collision and navigation, within a time budget.
##
## Each level lies under the one before, and is moved so that its entrance is under that one's exit.
## Edits to [member world] show by themselves, and other maps may show the same world.

## An object has got an instance of its kind's scene, as in [signal EverdelveMap.object_entered].
signal object_entered(node: Node3D, object: Dictionary)
## An object's node is about to be freed: it was removed, or its chunk has left.
signal object_left(node: Node3D)

const DefaultKit := preload("dungeon/kit.gd")
const FrameBudget := preload("frame_budget.gd")
const NameCheck := preload("name_check.gd")
const Storey := preload("storey.gd")
const Streamer := preload("streamer.gd")

## What to generate. Without one, the endless preset. One that failed to load gives no world.
@export var config: EverdelveConfig:
	set(value):
		if value == config:
			return
		if config:
			config.changed.disconnect(_streamer.drop_world)
		if value:
			value.changed.connect(_streamer.drop_world)
		config = value
		_streamer.drop_world()
## The same seed and config always give the same world.
@export var world_seed: int = 1:
	set(value):
		if value != world_seed:
			world_seed = value
			_streamer.drop_world()
## The top level, whose floor is at this node's origin.
@export_range(0, 9999) var first_level: int = 0:
	set(value):
		first_level = value
		_show_levels()
## How many levels to stack, as far as the world has them.
@export_range(1, 64) var level_count: int = 1:
	set(value):
		level_count = value
		_show_levels()
## The meshes, by the names of its items: `floor`, `ceiling`, `wall`, `inner_corner`,
## `outer_corner`, `door` and `stairs`. `floor:water` is a piece for one kind, and `pillar` stands
## on each tile of its kind. Without a kit, the add-on's own.
@export var kit: MeshLibrary:
	set(value):
		kit = value
		_streamer.clear()
## A tile's width and depth, and the height from one floor to the next.
@export var cell_size: Vector3 = Vector3(2, 3, 2):
	set(value):
		cell_size = value
		_default_kit = null
		_streamer.clear()
## Switch this off for a view from above.
@export var ceilings: bool = true:
	set(value):
		ceilings = value
		_streamer.clear()
## The scene for each object kind, by its name or number. Model them facing -Z.
@export var object_scenes: Dictionary = {}:
	set(value):
		object_scenes = value
		_streamer.clear()
## Shows the levels in the editor.
@export var preview: bool = true:
	set(value):
		preview = value
		_streamer.clear()

@export_group("Streaming")
## The node to stream round, on every level. Without one, each level's start.
@export var target: Node3D
## Puts the target on the first level's start when the game begins.
@export var place_target: bool = true
## Chunks enter once they are within this many tiles of the target.
@export_range(0, 1024) var view_radius: int = 64
## The most time to spend in a frame. One step is always taken.
@export_range(0.1, 100.0, 0.1, "suffix:ms") var budget: float = 2.0

@export_group("Collision")
## The physics layers of the floors, the stairs and the tiles that are not walkable.
@export_flags_3d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		_streamer.clear()
## The tile kinds that have physics layers of their own, by name or number: `{"pit": 0b10}`.
@export var kind_layers: Dictionary = {}:
	set(value):
		kind_layers = value
		_streamer.clear()

@export_group("Navigation")
## The navigation layers of the ground, and of the links at the stairs. With none, there are
## neither.
@export_flags_3d_navigation var navigation_layers: int = 1:
	set(value):
		navigation_layers = value
		_streamer.clear()
## How far the regions keep from walls. Under half a tile, agents pass corridors one tile wide.
@export_range(0.0, 1.0, 0.125, "suffix:tiles") var navigation_radius: float = 0.25:
	set(value):
		navigation_radius = value
		_streamer.clear()

## The world on show, as in [member EverdelveMap.world].
var world: EverdelveWorld:
	get:
		return _streamer.get_world()
	set(value):
		_streamer.assign_world(value)
## The time that building took in the latest frame, in milliseconds.
var frame_time: float = 0.0

var _streamer: Streamer = Streamer.new(_make_world)
var _budget: FrameBudget = FrameBudget.new()
var _default_kit: MeshLibrary
## By level.
var _storeys: Dictionary = {}


func _init() -> void:
	_streamer.chunk_entered.connect(_mark_objects.bind(true))
	_streamer.chunk_left.connect(_mark_objects.bind(false))
	_streamer.chunk_changed.connect(_on_chunk_changed)
	_streamer.block_due.connect(_on_block_due)
	_streamer.cleared.connect(_drop_storeys)
	_show_levels()


func _ready() -> void:
	if place_target and target and not Engine.is_editor_hint() and get_storey(first_level):
		var start: Vector2i = _streamer.get_start(first_level)
		target.global_position = to_global(tile_to_local(first_level, start))


func _process(_delta: float) -> void:
	frame_time = _budget.spend(budget, _aim, _step)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_streamer.leave_feed()


func _get_configuration_warnings() -> PackedStringArray:
	if not world:
		return [config.get_problem()] if config else []
	var count: int = world.get_level_count()
	return ["The config has only %d levels." % count] if first_level >= count else []


## Finishes all building now, whatever the budget. Before the node is ready, this happens as soon as
## it is.
func flush() -> void:
	if not is_node_ready():
		if not ready.is_connected(flush):
			ready.connect(flush, CONNECT_ONE_SHOT)
	elif _aim():
		while _step():
			pass


## The node that holds all of a level, at the corner of its tile 0, 0. It is null for a level that
## is not shown.
func get_storey(level: int) -> Node3D:
	if _storeys.is_empty() and _streamer.can_aim():
		_stack_storeys()
	return _storeys.get(level)


## The middle of a tile's floor, in this node's coordinates.
func tile_to_local(level: int, tile: Vector2i) -> Vector3:
	return get_storey(level).position + Vector3(tile.x + 0.5, 0, tile.y + 0.5) * cell_size


## The level whose floor is next below a position in this node's coordinates, or else the nearest
## that is shown.
func local_to_level(local_position: Vector3) -> int:
	const TOLERANCE: float = 0.05
	var depth: int = ceili(-local_position.y / cell_size.y - TOLERANCE)
	var count: int = _storeys.size() if get_storey(first_level) else 1
	return first_level + clampi(depth, 0, count - 1)


## The tile of a level that is under or over a position in this node's coordinates.
func local_to_tile(level: int, local_position: Vector3) -> Vector2i:
	var cell: Vector3 = ((local_position - get_storey(level).position) / cell_size).floor()
	return Vector2i(int(cell.x), int(cell.z))


func _make_world() -> EverdelveWorld:
	# The editor shows a config's fault as a warning on the node, with no error for each edit.
	if Engine.is_editor_hint() and config and config.get_problem():
		return null
	return EverdelveWorld.create(config, world_seed)


func _show_levels() -> void:
	_streamer.show_levels(range(first_level, first_level + level_count))


func _stack_storeys() -> void:
	if _streamer.has_own_world() and not Engine.is_editor_hint():
		NameCheck.check_kinds(world, object_scenes, kind_layers)
	if not (kit or _default_kit):
		_default_kit = DefaultKit.new(cell_size).library
	var above: Storey = null
	for level: int in range(first_level, mini(first_level + level_count, world.get_level_count())):
		var storey: Storey = Storey.new(self, level, kit if kit else _default_kit)
		if above:
			storey.stack_under(above)
		storey.objects.entered.connect(object_entered.emit)
		storey.objects.left.connect(object_left.emit)
		_storeys[level] = storey
		add_child(storey, false, INTERNAL_MODE_FRONT)
		for area: Rect2i in _streamer.get_areas(level):
			_mark_objects(level, area, true)
		above = storey


func _drop_storeys() -> void:
	var dropped: Array = _storeys.values()
	_storeys.clear()
	for storey: Storey in dropped:
		storey.objects.abandon()
		storey.queue_free()
	update_configuration_warnings()


## Moves the viewers, and tells whether there is anything to show.
func _aim() -> bool:
	if (Engine.is_editor_hint() and not preview) or not is_inside_tree():
		return false
	if not (_streamer.can_aim() and get_storey(first_level)):
		return false
	var views: Array[Vector3i] = []
	for level: int in _storeys:
		var tile: Vector2i = _streamer.get_start(level)
		if is_instance_valid(target):
			tile = local_to_tile(level, to_local(target.global_position))
		views.append(Vector3i(tile.x, tile.y, level))
	return _streamer.aim(views, view_radius)


func _step() -> bool:
	if _streamer.step_chunks():
		return true
	for storey: Storey in _storeys.values():
		if storey.objects.step():
			return true
	return _streamer.step_blocks()


func _mark_objects(level: int, area: Rect2i, is_in_view: bool) -> void:
	if level in _storeys:
		(_storeys[level] as Storey).objects.mark_stale(area, is_in_view)


func _on_chunk_changed(level: int, area: Rect2i, changes: int) -> void:
	if changes & Everdelve.CHANGED_OBJECTS:
		_mark_objects(level, area, true)


func _on_block_due(key: Vector3i, area: Rect2i) -> void:
	var storey: Storey = get_storey(key.z)
	if storey:
		storey.refresh(key, area)
