@tool
class_name EverdelveMap
extends Node2D
## Streams the chunks round a target into TileMapLayers with collision, within a time budget.
##
## Edits to [member world] show by themselves. Several maps may show one world. Between them, they
## take its events and its viewer 0.

## A chunk has come into view.
signal chunk_entered(area: Rect2i)
## A chunk has left the view, or its level or world has.
signal chunk_left(area: Rect2i)
## A chunk in view has changed. [param changes] combines the Everdelve.CHANGED_* bits.
signal chunk_changed(area: Rect2i, changes: int)
## An object has got an instance of its kind's scene. [param object] is as
## [method EverdelveWorld.get_object] gives it, with the `name` of its kind.
signal object_entered(node: Node2D, object: Dictionary)
## An object's node is about to be freed: it was removed, or its chunk has left.
signal object_left(node: Node2D)
## A drawn room's scene is in place, on an entry of [method EverdelveWorld.read_placements].
signal room_entered(node: EverdelveRoom, placement: Dictionary)

const BlockPainter := preload("block_painter.gd")
const FrameBudget := preload("frame_budget.gd")
const NameCheck := preload("name_check.gd")
const Stage := preload("stage.gd")
const Streamer := preload("streamer.gd")

## What to generate. Without one, the endless preset. One that failed to load gives no world.
@export var config: EverdelveConfig:
	set(value):
		if value == config:
			return
		_follow(config, value, _streamer.drop_world)
		config = value
		_streamer.drop_world()
## The same seed and config always give the same world.
@export var world_seed: int = 1:
	set(value):
		if value == world_seed:
			return
		world_seed = value
		_streamer.drop_world()
## The level to show.
@export_range(0, 9999) var level: int = 0:
	set(value):
		if value == level:
			return
		var began: int = Time.get_ticks_usec()
		# Handlers of `chunk_left` still see the old level.
		_streamer.show_levels([])
		level = value
		_streamer.show_levels([level])
		_budget.debt += Time.get_ticks_usec() - began
## The tile set and layers. Without one, the add-on's own.
@export var style: EverdelveStyle:
	set(value):
		_follow(style, value, _restyle)
		style = value
		_restyle()
## Shows the level in the editor.
@export var preview: bool = true:
	set(value):
		preview = value
		_streamer.clear()

@export_group("Streaming")
## The node to stream round. Without one, the level's start.
@export var target: Node2D
## Further nodes to stream round, such as the other players of a split screen.
@export var other_targets: Array[Node2D] = []
## Puts the target on the level's start when the game begins.
@export var place_target: bool = true
## Chunks enter once they are within this many tiles of a target.
@export_range(0, 1024) var view_radius: int = 48
## The most time to spend in a frame. One step is always taken.
@export_range(0.1, 100.0, 0.1, "suffix:ms") var budget: float = 2.0

@export_group("Scenes")
## Scenes whose root is an [EverdelveRoom]. Each is added to the config as a template, and is placed
## wherever the generator uses it. Assign a whole array: the map does not notice `append`.
@export var rooms: Array[PackedScene] = []:
	set(value):
		rooms = value
		_read_rooms()
		_streamer.drop_world()
## The scene for each object kind, by its name or number. Each object in view gets an instance,
## whose metadata `everdelve_object` holds what [signal object_entered] gives.
@export var object_scenes: Dictionary = {}:
	set(value):
		object_scenes = value
		_streamer.clear()
## Turns those instances to their objects' facing. Draw them facing up.
@export var turn_objects: bool = false:
	set(value):
		turn_objects = value
		_streamer.clear()

@export_group("Collision")
## The physics layers of the tiles that are not walkable. With none, there are no colliders.
@export_flags_2d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		_streamer.clear()
## The tile kinds that have physics layers of their own, by name or number: `{"pit": 0b10}`.
@export var kind_layers: Dictionary = {}:
	set(value):
		kind_layers = value
		_streamer.clear()

@export_group("Navigation")
## The navigation layers of the walkable ground. With none, there are no regions.
@export_flags_2d_navigation var navigation_layers: int = 0:
	set(value):
		navigation_layers = value
		_streamer.clear()
## How far the regions keep from walls. Under half a tile, agents pass corridors one tile wide.
@export_range(0.0, 1.0, 0.0625, "suffix:tiles") var navigation_radius: float = 0.375:
	set(value):
		navigation_radius = value
		_streamer.clear()

## The world on show, made from [member config] and [member world_seed] when first needed. Assign
## another, such as a loaded one, at any time. It is null if the config is invalid, or if the null
## of a failed load was assigned.
var world: EverdelveWorld:
	get = get_world,
	set = set_world
## The time that streaming took in the latest frame, in milliseconds, signal handlers included.
var frame_time: float = 0.0

var _streamer: Streamer = Streamer.new(_make_world)
var _budget: FrameBudget = FrameBudget.new()
var _default_style: EverdelveStyle
var _painter: BlockPainter
## By the names of their templates, the scenes of [member rooms]. The templates are a config's rows.
var _room_scenes: Dictionary = {}
var _templates: Array[Dictionary] = []
var _stage: Stage
var _retired: Array[Stage] = []
## The worker threads' tasks that are generating levels.
var _tasks: Array[int] = []


func _init() -> void:
	_streamer.chunk_entered.connect(_on_chunk_entered)
	_streamer.chunk_left.connect(_on_chunk_left)
	_streamer.chunk_changed.connect(_on_chunk_changed)
	_streamer.block_due.connect(_on_block_due)
	_streamer.cleared.connect(_retire_stage)
	_streamer.show_levels([level])


func _ready() -> void:
	_restyle()
	if place_target and target and not Engine.is_editor_hint() and world:
		target.global_position = to_global(tile_to_local(_streamer.get_start(level)))


func _process(_delta: float) -> void:
	frame_time = _budget.spend(budget, _aim, _step)
	if _tasks and WorkerThreadPool.is_task_completed(_tasks[0]):
		WorkerThreadPool.wait_for_task_completion(_tasks.pop_front())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_streamer.leave_feed()
		for task: int in _tasks:
			WorkerThreadPool.wait_for_task_completion(task)


func _get_configuration_warnings() -> PackedStringArray:
	var problem: String = ""
	if not world:
		problem = get_full_config().get_problem()
	elif level >= world.get_level_count():
		problem = "The config has only %d levels." % world.get_level_count()
	elif not _style().tile_set:
		problem = "The style has no tile set."
	elif _style().tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		problem = "The tile set's Tile Shape must be Square: other grids are drawn wrongly."
	return [problem] if problem else []


func get_world() -> EverdelveWorld:
	return _streamer.get_world()


func set_world(value: EverdelveWorld) -> void:
	_streamer.assign_world(value)


## [member config] with the templates of [member rooms]: what a world is made or patched from.
func get_full_config() -> EverdelveConfig:
	var full: EverdelveConfig = config if config else EverdelveConfig.new()
	if _templates:
		var drawn: EverdelveConfig = EverdelveConfig.new()
		drawn.set_value("templates", _templates)
		full = full.duplicate()
		full.add_config(drawn)
	return full


## Finishes all streaming now, whatever the budget: for a loading screen or a teleport.
## Before the node is ready, this happens as soon as it is.
func flush() -> void:
	if not is_node_ready():
		# The target is not placed yet, and Godot refuses new children while it readies the others.
		if not ready.is_connected(flush):
			ready.connect(flush, CONNECT_ONE_SHOT)
	elif _aim():
		while _step():
			pass


## Generates a bounded level on a worker thread, so that going there later takes no frame's time.
## A level that the world lacks is ignored.
func prepare_level(coming: int) -> void:
	var held: EverdelveWorld = world
	if held and coming >= 0 and coming < held.get_level_count():
		_tasks.append(WorkerThreadPool.add_task(func() -> void: held.get_start(coming)))


## The tile at a position in this node's coordinates.
func local_to_tile(local_position: Vector2) -> Vector2i:
	return Vector2i((local_position / get_tile_size()).floor())


## The middle of a tile in this node's coordinates.
func tile_to_local(tile: Vector2i) -> Vector2:
	return (Vector2(tile) + Vector2(0.5, 0.5)) * get_tile_size()


## The size of a tile in pixels.
func get_tile_size() -> Vector2:
	var tile_set: TileSet = _style().tile_set
	return Vector2(tile_set.tile_size) if tile_set else Vector2.ONE


## The body that holds a tile's colliders and TileMapLayers, or null if it is not painted.
func get_block(tile: Vector2i) -> StaticBody2D:
	return _stage.blocks.get(Streamer.block_key(tile, level)) if _stage else null


## The instance of an object's scene, or null if it has none yet.
func get_object_node(id: int) -> Node2D:
	return _stage.objects.get_node(id) if _stage else null


func _make_world() -> EverdelveWorld:
	var full: EverdelveConfig = get_full_config()
	# The editor shows a config's fault as a warning on the node, with no error for each edit.
	if Engine.is_editor_hint() and full.get_problem():
		return null
	return EverdelveWorld.create(full, world_seed)


func _read_rooms() -> void:
	_room_scenes = {}
	_templates.clear()
	for scene: PackedScene in rooms.filter(is_instance_valid):
		var root: Node = scene.instantiate()
		var room: EverdelveRoom = root as EverdelveRoom
		if not room:
			push_error("Everdelve: the root of %s is no EverdelveRoom" % scene.resource_path)
		else:
			_room_scenes[room.get_template_name()] = scene
			if room.tiles:
				_templates.append(room.to_template())
		root.free()


## Moves the viewers, and tells whether there is anything to show.
func _aim() -> bool:
	if not (is_inside_tree() and _style().tile_set) or (Engine.is_editor_hint() and not preview):
		return false
	if not _streamer.can_aim() or (Engine.is_editor_hint() and _get_configuration_warnings()):
		return false
	var views: Array[Vector3i] = []
	for node: Variant in [target] + other_targets:
		if is_instance_valid(node):
			var tile: Vector2i = local_to_tile(to_local((node as Node2D).global_position))
			views.append(Vector3i(tile.x, tile.y, level))
	if views.is_empty():
		var start: Vector2i = _streamer.get_start(level)
		views.append(Vector3i(start.x, start.y, level))
	return _streamer.aim(views, view_radius)


## Does the most urgent small piece of work, and tells whether there was any.
func _step() -> bool:
	return (
		_painter.step()
		or _streamer.step_chunks()
		or _step_scenes()
		or _streamer.step_blocks()
		or _free_retired()
	)


func _step_scenes() -> bool:
	if not _stage:
		return _streamer.get_areas(level) and _begin_stage()
	return _stage.rooms.step() or _stage.objects.step()


func _begin_stage() -> bool:
	if _streamer.has_own_world() and not Engine.is_editor_hint():
		NameCheck.check_kinds(world, object_scenes, kind_layers)
		if _room_scenes.size() > _templates.size():
			NameCheck.check_rooms(get_full_config(), _room_scenes.keys())
	_stage = Stage.new(self, _painter, _room_scenes)
	_stage.objects.entered.connect(object_entered.emit)
	_stage.objects.left.connect(object_left.emit)
	_stage.rooms.entered.connect(room_entered.emit)
	add_child(_stage, false, INTERNAL_MODE_FRONT)
	for area: Rect2i in _streamer.get_areas(level):
		_mark_scenes(area, true)
	return true


func _retire_stage() -> void:
	var old: Stage = _stage
	_stage = null
	if old:
		_retired.append(old)
		old.retire()
	update_configuration_warnings()


func _free_retired() -> bool:
	if _retired.is_empty():
		return false
	if not _retired[-1].free_some():
		(_retired.pop_back() as Node).free()
	return true


func _mark_scenes(area: Rect2i, is_in_view: bool) -> void:
	if _stage:
		_stage.rooms.mark_stale(area, is_in_view)
		_stage.objects.mark_stale(area, is_in_view)


func _on_chunk_entered(_level: int, area: Rect2i) -> void:
	_mark_scenes(area, true)
	chunk_entered.emit(area)


func _on_chunk_left(_level: int, area: Rect2i) -> void:
	_mark_scenes(area, false)
	chunk_left.emit(area)


func _on_chunk_changed(_level: int, area: Rect2i, changes: int) -> void:
	if _stage and changes & Everdelve.CHANGED_OBJECTS:
		_stage.objects.mark_stale(area, true)
	chunk_changed.emit(area, changes)


func _on_block_due(key: Vector3i, area: Rect2i) -> void:
	if _stage:
		_stage.refresh(key, area)


func _restyle() -> void:
	_streamer.clear()
	_painter = BlockPainter.new(_style())


func _style() -> EverdelveStyle:
	if not (style or _default_style):
		var script: Script = BlockPainter
		_default_style = load(script.resource_path.get_base_dir().path_join("dungeon/style.tres"))
	return style if style else _default_style


func _follow(old: Resource, new: Resource, on_change: Callable) -> void:
	if old:
		old.changed.disconnect(on_change)
	if new:
		new.changed.connect(on_change)
