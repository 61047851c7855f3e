extends CharacterBody2D
## Walks by the keys, or else along a route.

const SPEED: float = 110.0

## The positions still to visit.
var route: PackedVector2Array = []
var facing: Vector2i = Vector2i.DOWN

@onready var _sprite: Sprite2D = $Sprite


func _physics_process(delta: float) -> void:
	var keys: Vector2 = Vector2(
		_held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT),
		_held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	)
	if keys:
		route.clear()
	while route and position.distance_to(route[0]) < 0.5:
		route.remove_at(0)
	velocity = ((route[0] - position) / delta if route else keys * SPEED).limit_length(SPEED)
	if velocity:
		var axis: int = velocity.abs().max_axis_index()
		facing = Vector2i.ZERO
		facing[axis] = int(signf(velocity[axis]))
		_sprite.flip_h = velocity.x < 0 if velocity.x else _sprite.flip_h
	move_and_slide()


func _held(letter: Key, arrow: Key) -> float:
	return float(Input.is_physical_key_pressed(letter) or Input.is_physical_key_pressed(arrow))
