extends "case.gd"
## Plays the demo with key presses and clicks.

const Demo := preload("../demo/demo.gd")
const NEAR: Rect2i = Rect2i(-32, -32, 128, 128)

var _demo: Demo = preload("../demo/demo.tscn").instantiate()


func _ready() -> void:
	_demo.save_path = "user://test_demo.evd"
	add_child(_demo)


func test_a_wall_stops_the_player_until_it_is_dug() -> void:
	var start: Vector2i = _demo.player_tile()
	var world: EverdelveWorld = _demo.map.world
	equal(start, world.get_start(0))
	world.fill_tiles(0, Rect2i(start + Vector2i(1, -1), Vector2i(3, 3)), Everdelve.TILE_WALL)
	_demo.map.flush()
	await _press(KEY_D, 30)
	equal(_demo.player_tile(), start)
	await _press(KEY_SPACE)
	await _click(start + Vector2i(2, 0), MOUSE_BUTTON_RIGHT)
	await _press(KEY_RIGHT, 60)
	equal(_demo.player_tile(), start + Vector2i(2, 0))


func test_collect_save_descend_and_load() -> void:
	await _walk_to_nearest(Everdelve.OBJECT_ITEM)
	var gems: int = _demo.gems
	var saved_at: Vector2i = _demo.player_tile()
	check(gems > 0, "a gem is collected")
	await _press(KEY_F5)
	await _walk_to_nearest(Everdelve.OBJECT_EXIT)
	await _press(KEY_E)
	equal(_demo.map.level, 1)
	await _press(KEY_E)
	equal(_demo.map.level, 0)
	await _press(KEY_E)
	await _press(KEY_F9)
	equal([_demo.map.level, _demo.player_tile(), _demo.gems], [0, saved_at, gems])
	equal(_demo.map.world.read_objects(0, Rect2i(saved_at, Vector2i.ONE)), [])
	await _walk_to_nearest(Everdelve.OBJECT_ITEM)


func _walk_to_nearest(kind: int) -> void:
	var goal: Vector2i = NEAR.end * 9
	var here: Vector2i = _demo.player_tile()
	for object: Dictionary in _demo.map.world.read_objects(_demo.map.level, NEAR):
		var tile: Vector2i = object.position
		if object.kind == kind and here.distance_to(tile) < here.distance_to(goal):
			goal = tile
	await _click(goal, MOUSE_BUTTON_LEFT)
	for frame: int in 5000:
		if _demo.player.route:
			await get_tree().process_frame
	equal(_demo.player_tile(), goal)


func _press(key: Key, frames: int = 2) -> void:
	for is_down: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		for frame: int in frames:
			await get_tree().process_frame


func _click(tile: Vector2i, button: MouseButton) -> void:
	await get_tree().process_frame
	var event: InputEventMouseButton = InputEventMouseButton.new()
	event.position = _demo.map.get_global_transform_with_canvas() * _demo.map.tile_to_local(tile)
	event.button_index = button
	event.pressed = true
	get_viewport().push_input(event, true)
