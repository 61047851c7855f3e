extends RefCounted
## What the player wants to do, from the keys and the mouse. The bot overrides [method poll].

var walk: Vector2
## Zero while not casting.
var aim: Vector2
## Whether to take the stairs or the portal underfoot.
var is_using: bool

var _was_held: bool


func poll(player: Node2D) -> void:
	walk = _direction(KEY_W, KEY_A, KEY_S, KEY_D)
	aim = _direction(KEY_UP, KEY_LEFT, KEY_DOWN, KEY_RIGHT)
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		aim = player.get_local_mouse_position()
	is_using = Input.is_physical_key_pressed(KEY_E) and not _was_held
	_was_held = Input.is_physical_key_pressed(KEY_E)


func _direction(up: Key, left: Key, down: Key, right: Key) -> Vector2:
	return Vector2(_held(right) - _held(left), _held(down) - _held(up))


func _held(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))
