extends Node2D
## Walk, dig, click to find a path, take stairs, save and load.

const Player := preload("player.gd")

@export var agent: EverdelveAgent
@export var save_path: String = "user://demo.evd"

var gems: int = 0

var _news: String = "Find the stairs."

@onready var map: EverdelveMap = $Map
@onready var player: Player = $Player
@onready var _trail: Line2D = $Trail
@onready var _status: Label = $Hud/Status


func _process(_delta: float) -> void:
	_trail.points = PackedVector2Array([player.position]) + player.route
	_status.text = "Level %d    Gems %d    %s" % [map.level + 1, gems, _news]
	for object: Dictionary in _objects_underfoot():
		if object.kind == Everdelve.OBJECT_ITEM:
			var id: int = object.id
			map.world.remove_object(map.level, id)
			gems += 1


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = map.make_input_local(event) as InputEventMouseButton
	var key: InputEventKey = event as InputEventKey
	if click and click.pressed:
		match click.button_index:
			MOUSE_BUTTON_LEFT:
				_walk_to(map.local_to_tile(click.position))
			MOUSE_BUTTON_RIGHT:
				_dig(map.local_to_tile(click.position))
	elif key and key.pressed:
		match key.physical_keycode:
			KEY_SPACE:
				_dig(player_tile() + player.facing)
			KEY_E:
				_take_stairs()
			KEY_F5:
				_save()
			KEY_F9:
				_load()


func player_tile() -> Vector2i:
	return map.local_to_tile(player.position)


func _walk_to(goal: Vector2i) -> void:
	var path: EverdelvePath = map.world.find_path(map.level, player_tile(), goal, agent)
	player.route = path.get_positions(map.get_tile_size())
	var is_found: bool = path.outcome == Everdelve.OK
	_news = "A walk of %d tiles." % roundi(path.cost) if is_found else "This is as near as you get."


func _dig(tile: Vector2i) -> void:
	if map.world.get_tile(map.level, tile) in [Everdelve.TILE_WALL, Everdelve.TILE_ROOM_WALL]:
		map.world.set_tile(map.level, tile, Everdelve.TILE_FLOOR)


func _take_stairs() -> void:
	_news = "There are no stairs here."
	for object: Dictionary in _objects_underfoot():
		if object.kind in [Everdelve.OBJECT_ENTRANCE, Everdelve.OBJECT_EXIT]:
			var id: int = object.id
			var arrival: Dictionary = map.world.get_stairs_destination(map.level, id)
			_news = "You take the stairs." if arrival else "These stairs lead nowhere."
			if arrival:
				var level: int = arrival.level
				var tile: Vector2i = arrival.position
				_arrive(level, map.tile_to_local(tile))


func _save() -> void:
	# Kept inside the world's save, the player's state cannot fall out of step with it.
	map.world.set_game_data(var_to_bytes([map.level, player.position, gems]))
	_news = "Saved." if map.world.save_file(save_path) == OK else Everdelve.last_error()


func _load() -> void:
	var loaded: EverdelveWorld = EverdelveWorld.load_file(save_path)
	_news = "Loaded." if loaded else Everdelve.last_error()
	if loaded:
		var state: Array = bytes_to_var(loaded.get_game_data())
		var level: int = state[0]
		var where: Vector2 = state[1]
		gems = state[2]
		map.world = loaded
		_arrive(level, where)


func _arrive(level: int, where: Vector2) -> void:
	map.level = level
	player.position = where
	player.route.clear()


func _objects_underfoot() -> Array[Dictionary]:
	return map.world.read_objects(map.level, Rect2i(player_tile(), Vector2i.ONE))
