extends "case.gd"
## The demo's keys, fights and saves. playthrough.gd plays it to the end.

const Enemy := preload("../demo/enemy.gd")
const Game := preload("../demo/game.gd")

var _game: Game = preload("../demo/game.tscn").instantiate()


func _ready() -> void:
	_game.save_path = "user://test_demo.evd"
	DirAccess.remove_absolute(_game.save_path)
	add_child(_game)


func test_the_keys_begin_walk_and_take_the_portal() -> void:
	check(_game.menu.visible, "it opens on its title")
	await _press(KEY_ENTER)
	var start: Vector2i = _game.player.tile
	equal([_game.menu.visible, start], [false, _game.dungeon.get_start(0)])
	_game.dungeon.fill_tiles(0, Rect2i(start, Vector2i(2, 1)), Everdelve.TILE_ROOM)
	_game.dungeon.fill_tiles(
		0, Rect2i(start + Vector2i(2, -1), Vector2i(1, 3)), Everdelve.TILE_WALL
	)
	_game.map.flush()
	await _press(KEY_D, 30)
	equal(_game.player.tile, start + Vector2i.RIGHT)

	var portal: Node2D = _game.map.find_child("Camp", true, false).get_node("Portal")
	var way_in: Vector2 = portal.global_position
	_game.player.teleport(way_in)
	await _press(KEY_E, 30)
	equal([_game.is_in_realm(), _game.player.tile], [true, _game.realm.get_start(0)])
	check("Keep: " in (_game.hud.get_node("Compass") as Label).text)
	_game.map.flush()
	await _press(KEY_E)
	equal([_game.is_in_realm(), _game.player.position], [false, way_in])


func test_a_fight_shuts_the_doors_and_outlasts_a_save() -> void:
	var door: Vector2i = await _start_a_fight()
	equal(_game.dungeon.get_tile(0, door), Everdelve.TILE_LOCKED_DOOR)
	_game.horde.awake[0].health = 77
	_game.hero.gold = 123
	var here: Vector2 = _game.player.position
	var count: int = _game.horde.awake.size()
	await _press(KEY_ESCAPE)
	check(_game.menu.visible, "it is paused")
	_game.begin(99)
	_game.resume()
	await _frames(2)
	equal([_game.dungeon.get_seed(), _game.hero.gold, _game.player.position], [7, 123, here])
	equal(
		[_game.horde.awake.size(), _game.dungeon.get_tile(0, door)],
		[count, Everdelve.TILE_LOCKED_DOOR]
	)
	check(_game.horde.awake.any(func(enemy: Enemy) -> bool: return enemy.health == 77))
	check(_game.fog.is_explored(_game.dungeon.get_start(0)), "the fog's memory is saved")
	_game.horde.strike_all(_game.player.spot, 99, 99)
	await _frames(2)
	equal([_game.doors.fight, _game.dungeon.get_tile(0, door)], [0, Everdelve.TILE_DOOR])


func test_a_player_who_stands_still_is_caught_and_the_run_ends() -> void:
	await _start_a_fight()
	_game.hero.health = 1
	_game.save()
	for frame: int in 1200:
		if not _game.menu.visible:
			await _frames(1)
	equal((_game.menu.get_node("Column/Title") as Label).text, "YOU DIED")
	check(not FileAccess.file_exists(_game.save_path), "death is for good")


## Gives a tile of a plain door of the fight's room.
func _start_a_fight() -> Vector2i:
	_game.begin(7)
	await _frames(2)
	var world: EverdelveWorld = _game.dungeon
	var is_inside: Callable = func(object: Dictionary) -> bool:
		return object.room and _game.map.get_object_node(object.id) is Enemy
	var enemy: Dictionary = world.read_objects(0, world.get_level_bounds(0)).filter(is_inside)[0]
	var room: int = enemy.room
	var doors: Array = world.read_doors(0, room).map(
		func(door: Dictionary) -> Vector2i: return door.bounds.position
	)
	doors = doors.filter(func(tile: Vector2i) -> bool: return world.get_lock_id_at(0, tile) == 0)
	_game.player.teleport(_game.map.tile_to_local(enemy.position))
	await _frames(2)
	equal(_game.doors.fight, room)
	return doors[0]


func _press(key: Key, frames: int = 2) -> void:
	for is_down: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.physical_keycode = key
		event.keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await _frames(frames)


func _frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame
