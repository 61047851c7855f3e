extends Node
## The enemies. Those that are awake are one crowd, which follows one distance field to the player.

signal boss_died

const Enemy := preload("enemy.gd")
const Game := preload("game.gd")
const Sprites := preload("sprites.gd")

## In tiles and seconds.
const FIELD_RADIUS: int = 24
const SHOT_SPEED: float = 6.0
const RELOAD: float = 2.2
const RISE_TIME: float = 0.7
const TOUCH: float = 0.1

@export var agent: EverdelveAgent

## In the crowd's order. Its last body is the player's, which the others go round.
var awake: Array[Enemy] = []
var boss: Enemy

## The rest, as a set for each room that holds a fight. Under 0 are those that wake when seen.
var _sleepers: Dictionary = {}
var _crowd: EverdelveCrowd = EverdelveCrowd.new()
var _spots: PackedVector2Array = []
var _area: Rect2i
var _field: PackedFloat32Array
var _rising: float = 0.0
var _clock: float = 0.0

@onready var _game: Game = owner


func _ready() -> void:
	_crowd.add_body(Vector2.ZERO, 0.0, 0.0)


func add(enemy: Enemy, object: Dictionary) -> void:
	var map: EverdelveMap = _game.map
	enemy.set_up(object, map.level)
	var payload: PackedByteArray = map.world.get_payload(map.level, enemy.id)
	if payload:
		enemy.health = payload.decode_s32(0)
	if _game.is_in_realm():
		enemy.room = 0
	enemy.visible = false
	_sleepers.get_or_add(enemy.room, {})[enemy] = true


func remove(enemy: Enemy) -> void:
	(_sleepers.get(enemy.room, {}) as Dictionary).erase(enemy)
	var index: int = awake.find(enemy)
	if index >= 0:
		awake.remove_at(index)
		_spots.remove_at(index)
		_crowd.remove_body(index)
	if enemy == boss:
		boss = null


func has_sleepers(room: int) -> bool:
	return room != 0 and not (_sleepers.get(room, {}) as Dictionary).is_empty()


func wake_room(room: int) -> void:
	_rising = RISE_TIME
	for enemy: Enemy in (_sleepers[room] as Dictionary).keys():
		_wake(enemy)


func wake_those_in_sight() -> void:
	for enemy: Enemy in (_sleepers.get(0, {}) as Dictionary).keys():
		if _game.fog.is_in_sight(_game.map.local_to_tile(enemy.position)):
			_wake(enemy)


## Has the field made afresh, as after an edit.
func forget_field() -> void:
	_area = Rect2i()


func advance(delta: float) -> void:
	if awake.is_empty():
		return
	_clock += delta
	if _rising > 0:
		_rising -= delta
		for enemy: Enemy in awake:
			enemy.modulate.a = minf(1 - _rising / RISE_TIME, 1)
		return
	_steer(delta)
	var target: Vector2 = _game.player.spot
	var is_touched: bool = false
	for index: int in awake.size():
		var enemy: Enemy = awake[index]
		var spot: Vector2 = _spots[index]
		enemy.position = spot * Sprites.SIDE
		enemy.animate(_clock, delta, target.x < spot.x)
		if spot.distance_to(target) < enemy.radius + _game.player.RADIUS + TOUCH:
			is_touched = true
		if enemy.volley:
			_shoot(enemy, spot, delta)
	if is_touched:
		_game.player.hurt(1)


## Hurts an enemy that a circle touches, and tells whether there was any.
func strike_one(spot: Vector2, radius: float, damage: int) -> bool:
	for index: int in _spots.size():
		var distance: float = spot.distance_to(_spots[index])
		if distance < radius + 0.5 and distance < radius + awake[index].radius:
			_hurt(awake[index], damage)
			return true
	return false


func strike_all(spot: Vector2, radius: float, damage: int) -> void:
	for index: int in range(awake.size() - 1, -1, -1):
		if spot.distance_to(_spots[index]) < radius:
			_hurt(awake[index], damage)


## Tells the world where the enemies are and how they fare, for a save.
func store() -> void:
	var map: EverdelveMap = _game.map
	for enemy: Enemy in awake:
		map.world.move_object(map.level, enemy.id, map.local_to_tile(enemy.position), 0)
		map.world.set_payload(map.level, enemy.id, PackedInt32Array([enemy.health]).to_byte_array())


func _wake(enemy: Enemy) -> void:
	(_sleepers[enemy.room] as Dictionary).erase(enemy)
	enemy.visible = true
	enemy.modulate.a = 0.0 if _rising > 0 else 1.0
	_spots.append(enemy.position / Sprites.SIDE)
	_crowd.remove_body(awake.size())
	_crowd.add_body(_spots[-1], enemy.radius, enemy.speed)
	_crowd.add_body(_game.player.spot, _game.player.RADIUS, 0.0)
	awake.append(enemy)
	if enemy.is_boss:
		boss = enemy


func _steer(delta: float) -> void:
	var map: EverdelveMap = _game.map
	var tile: Vector2i = _game.player.tile
	var area: Rect2i = Rect2i(tile, Vector2i.ONE).grow(FIELD_RADIUS)
	if area != _area:
		_area = area
		_field = map.world.read_distance_field(map.level, area, [tile.x, tile.y], agent)
	_crowd.set_position(awake.size(), _game.player.spot)
	map.world.steer_crowd(map.level, area, _field, delta, _crowd, agent)
	_spots = _crowd.get_positions().slice(0, -1)


func _shoot(enemy: Enemy, spot: Vector2, delta: float) -> void:
	enemy.reload -= delta
	if enemy.reload > 0 or not _game.fog.is_in_sight(Vector2i(spot.floor())):
		return
	enemy.reload = RELOAD
	var velocity: Vector2 = spot.direction_to(_game.player.spot) * SHOT_SPEED
	var gap: float = TAU / enemy.volley if enemy.is_boss else 0.3
	for shot: int in enemy.volley:
		_game.curses.fire(spot, velocity.rotated((shot - (enemy.volley >> 1)) * gap))


func _hurt(enemy: Enemy, damage: int) -> void:
	enemy.health -= damage
	if enemy.health > 0:
		enemy.flash()
		return
	_game.sparks.burst(enemy.position / Sprites.SIDE, Color.WHEAT, 7, 3 * enemy.radius)
	_game.hero.gold += enemy.gold
	_game.hero.kills += 1
	remove(enemy)
	# The map frees its node.
	_game.map.world.remove_object(_game.map.level, enemy.id)
	if enemy.is_boss:
		boss_died.emit()
