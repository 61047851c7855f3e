extends CharacterBody2D
## Walks among the map's colliders, casts bolts and takes blows.

const Game := preload("game.gd")
const Sprites := preload("sprites.gd")

## In tiles and seconds.
const RADIUS: float = 0.3125
const SPEED: float = 7.0
const RELOAD: float = 0.3
const BOLT_SPEED: float = 17.0
const SAFE_TIME: float = 1.0
## A blow hurts the enemies this near in return, which frees a surrounded player.
const BURST_RADIUS: float = 2.5

## Its centre, in tiles.
var spot: Vector2:
	get:
		return position / Sprites.SIDE
var tile: Vector2i:
	get:
		return Vector2i(spot.floor())

var _reload: float = 0.0
var _safe_time: float = 0.0
var _stride: float = 0.0

@onready var _game: Game = owner
@onready var _sprite: Sprite2D = $Sprite
@onready var _camera: Camera2D = $Camera


func advance(delta: float) -> void:
	var wanted: Vector2 = _game.controls.walk.limit_length() * SPEED * Sprites.SIDE
	velocity = velocity.lerp(wanted, minf(delta * 22, 1))
	move_and_slide()
	_reload -= delta
	_safe_time -= delta
	if _game.controls.aim and _reload <= 0:
		_cast(_game.controls.aim.normalized())
	_stride += velocity.length() * delta * 0.16
	_sprite.rotation = sin(_stride) * 0.14 * velocity.length() / (SPEED * Sprites.SIDE)
	_sprite.modulate.a = 0.4 if _safe_time > 0 and fmod(_safe_time, 0.2) < 0.1 else 1.0
	_camera.position = (_game.doors.arena - position) * (0.6 if _game.doors.fight else 0.0)
	_camera.offset = Vector2.from_angle(_safe_time * 90) * maxf(_safe_time - 0.8, 0) * 12


func hurt(damage: int) -> void:
	if _safe_time > 0:
		return
	_safe_time = SAFE_TIME
	_game.hero.health -= damage
	_game.sparks.burst(spot, Color.TOMATO, 14, BURST_RADIUS)
	_game.horde.strike_all(spot, BURST_RADIUS, _game.hero.power)


func teleport(to: Vector2) -> void:
	position = to
	velocity = Vector2.ZERO
	_safe_time = 0.0
	_camera.position = Vector2.ZERO
	_camera.reset_smoothing()


func _cast(direction: Vector2) -> void:
	_reload = RELOAD / (1 + 0.2 * _game.hero.haste)
	for bolt: int in _game.hero.spread:
		# The first flies straight, and the rest fan out to either side in turn.
		var angle: float = ((bolt + 1) >> 1) * (0.13 if bolt % 2 else -0.13)
		_game.bolts.fire(spot, direction.rotated(angle) * BOLT_SPEED)
