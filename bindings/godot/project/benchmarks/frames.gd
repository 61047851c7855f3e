extends SceneTree
## Times whole frames of the demo, but for rendering, while 100 enemies chase the player and the
## floor changes every five seconds. That bounds the time of the library and the add-on from above.

const Controls := preload("../demo/controls.gd")
const Game := preload("../demo/game.gd")

const REPLAYS: int = 3
const SEEDS: int = 4
const FRAMES_A_FLOOR: int = 300
const ENEMIES: int = 100
const BAT: int = 1001
const TARGET_MS: float = 2.0


## Runs in circles and casts, so that the field and the fog are made afresh several times a second.
class Circling:
	extends Controls

	var _angle: float = 0.0

	func poll(_player: Node2D) -> void:
		_angle += 0.05
		walk = Vector2.from_angle(_angle)
		aim = walk


var _game: Game


func _initialize() -> void:
	_game = (load("res://demo/game.tscn") as PackedScene).instantiate()
	root.add_child(_game)
	await process_frame
	# Software rendering would take all the time. The nodes still record their drawing.
	RenderingServer.render_loop_enabled = false
	var least: Array[float] = []
	for replay: int in REPLAYS:
		var times: Array[float] = await _time_runs()
		_report("replay %d" % (replay + 1), times)
		for frame: int in times.size():
			if replay == 0:
				least.append(times[frame])
			least[frame] = minf(least[frame], times[frame])
	# Other processes hold up different frames each time.
	_report("each frame's least", least)
	quit()


func _time_runs() -> Array[float]:
	var times: Array[float] = []
	_game.controls = Circling.new()
	for run_seed: int in SEEDS:
		_game.begin(run_seed)
		_game.hero.power = 0
		await process_frame
		for level: int in _game.dungeon.get_level_count():
			times += await _time_floor(level)
	return times


func _time_floor(level: int) -> Array[float]:
	var times: Array[float] = []
	var before: int = Time.get_ticks_usec()
	var start: Vector2i = _game.dungeon.get_start(level)
	_game.arrive(_game.dungeon, level, _game.map.tile_to_local(start))
	_game.doors.fight = 0
	var paused: int = Time.get_ticks_usec()
	var room: int = _fill_room(level, start)
	before += Time.get_ticks_usec() - paused
	for frame: int in FRAMES_A_FLOOR:
		_game.hero.health = _game.hero.max_health
		# Those that entered after the fight began.
		if _game.doors.fight and _game.horde.has_sleepers(room):
			_game.horde.wake_room(room)
		await process_frame
		var now: int = Time.get_ticks_usec()
		times.append((now - before) / 1000.0)
		before = now
	assert(_game.horde.awake.size() >= ENEMIES)
	return times


## Adds the enemies to the room that holds a tile, and gives its id.
func _fill_room(level: int, tile: Vector2i) -> int:
	var world: EverdelveWorld = _game.dungeon
	var room: Dictionary = world.get_room_at(level, tile)
	var bounds: Rect2i = room.bounds
	var spots: Array[Vector2i] = []
	for y: int in range(bounds.position.y, bounds.end.y):
		for x: int in range(bounds.position.x, bounds.end.x):
			var spot: Vector2i = Vector2i(x, y)
			if (
				world.get_tile(level, spot) == Everdelve.TILE_ROOM
				and world.get_room_id_at(level, spot) == room.id
			):
				spots.append(spot)
	for enemy: int in ENEMIES:
		world.add_object(level, BAT, spots[enemy % spots.size()])
	return room.id


func _report(title: String, unsorted: Array[float]) -> void:
	var times: Array[float] = unsorted.duplicate()
	times.sort()
	var figures: Array = [title, times.size() - times.bsearch(TARGET_MS), times.size()]
	figures += [times[times.size() >> 1], times[int(times.size() * 0.99)], times[-1]]
	print("%s: %d of %d over 2 ms; median %.2f, 99th percentile %.2f, worst %.2f ms" % figures)
