extends SceneTree
## Times whole frames of the demo, but for rendering, while 100 enemies chase the player and the
## floor changes every five seconds. That bounds the time of the library and the add-on from above.

const Controls := preload("../demo/controls.gd")
const Game := preload("../demo/game.gd")

const SEEDS: int = 4
const FRAMES_A_FLOOR: int = 300
const ENEMIES: int = 100
const BAT: int = 1001
const TARGET_MS: float = 2.0


## Runs in circles and casts, so that the field and the fog are made afresh several times a second.
class Circling:
	extends Controls

	func poll(_player: Node2D) -> void:
		walk = Vector2.from_angle(Engine.get_physics_frames() * 0.05)
		aim = walk


var _game: Game
var _frames: Array[float] = []
var _streaming: Array[float] = []
var _crowded: Array[float] = []


func _initialize() -> void:
	_game = (load("res://demo/game.tscn") as PackedScene).instantiate()
	root.add_child(_game)
	await process_frame
	# Software rendering would take all the time. The nodes still record their drawing.
	RenderingServer.render_loop_enabled = false
	OS.low_processor_usage_mode_sleep_usec = 0
	_game.controls = Circling.new()
	for run_seed: int in SEEDS:
		_game.begin(run_seed)
		_game.hero.power = 0
		await process_frame
		for level: int in _game.dungeon.get_level_count():
			await _time_floor(level)
	_report("whole frames", _frames)
	_report("those with 100 enemies awake", _crowded)
	_report("the map's part", _streaming)
	quit()


func _time_floor(level: int) -> void:
	var before: int = Time.get_ticks_usec()
	var world: EverdelveWorld = _game.dungeon
	var start: Vector2i = world.get_start(level)
	_game.arrive(world, level, _game.map.tile_to_local(start))
	_game.doors.fight = 0
	var room: Dictionary = world.get_room_at(level, start)
	var own: PackedByteArray = world.read_room_tiles(level, room.id)
	var tiles: Array[Vector2i] = []
	for index: int in own.size():
		@warning_ignore("integer_division")
		var tile: Vector2i = (
			room.bounds.position + Vector2i(index % room.bounds.size.x, index / room.bounds.size.x)
		)
		if own[index] and world.get_tile(level, tile) == Everdelve.TILE_ROOM:
			tiles.append(tile)
	for enemy: int in ENEMIES:
		world.add_object(level, BAT, tiles[enemy % tiles.size()])
	for frame: int in FRAMES_A_FLOOR:
		_game.hero.health = _game.hero.max_health
		# Those that entered after the fight began.
		if _game.doors.fight and _game.horde.has_sleepers(room.id):
			_game.horde.wake_room(room.id)
		await process_frame
		var now: int = Time.get_ticks_usec()
		_frames.append((now - before) / 1000.0)
		_streaming.append(_game.map.frame_time)
		if _game.horde.awake.size() >= ENEMIES:
			_crowded.append(_frames[-1])
		before = now


func _report(title: String, times: Array[float]) -> void:
	times.sort()
	var figures: Array = [title, times.size(), times.size() - times.bsearch(TARGET_MS)]
	figures += [times[times.size() >> 1], times[int(times.size() * 0.99)], times[-1]]
	print("%s: %d, %d over 2 ms; median %.2f ms, 99th percentile %.2f ms, worst %.2f ms" % figures)
