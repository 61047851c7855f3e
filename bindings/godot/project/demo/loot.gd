extends Node
## What happens when the player stands on an object.

const Game := preload("game.gd")
const Prop := preload("prop.gd")

## The values of an object in EverdelveWorld.read_object_rows. The first is its id.
const ROW: int = 6

@onready var _game: Game = owner


func advance() -> void:
	var map: EverdelveMap = _game.map
	var underfoot: Rect2i = Rect2i(_game.player.tile, Vector2i.ONE)
	var rows: PackedInt64Array = map.world.read_object_rows(map.level, underfoot)
	for at: int in range(0, rows.size(), ROW):
		var prop: Prop = map.get_object_node(rows[at]) as Prop
		if prop and _use(prop):
			_game.sparks.burst(_game.player.spot, Color.GOLD, 8, 1.0)
			map.world.remove_object(map.level, prop.id)


## Tells whether the object is used up.
func _use(prop: Prop) -> bool:
	match prop.kind:
		"item":
			_game.hero.gold += 5
		"key":
			_game.keys_in_hand().append(prop.id)
			_game.say(
				"You take the %s key." % _game.map.world.get_key_name(_game.map.level, prop.id)
			)
		"chest":
			_game.say(_game.hero.receive(prop.gift))
		"altar":
			_game.say(_game.hero.receive("heart"))
		"ware":
			return _buy(prop.gift)
		_:
			_touch(prop)
			return false
	return true


func _touch(prop: Prop) -> void:
	match prop.kind:
		"trap":
			_game.player.hurt(1)
		"portal":
			if _is_chosen("E: step through"):
				_game.take_portal()
		"entrance", "exit":
			var arrival: Dictionary = _game.map.world.get_stairs_destination(
				_game.map.level, prop.id
			)
			if arrival and _is_chosen("E: take the stairs"):
				_game.arrive(
					_game.map.world, arrival.level, _game.map.tile_to_local(arrival.position)
				)


func _buy(gift: String) -> bool:
	var price: int = _game.hero.GIFTS[gift][0]
	if _game.hero.gold < price:
		_game.say("It costs %d gold." % price)
		return false
	if not _is_chosen("E: buy %s for %d gold" % [gift, price]):
		return false
	_game.hero.gold -= price
	_game.say(_game.hero.receive(gift))
	return true


func _is_chosen(prompt: String) -> bool:
	_game.say(prompt, 0.5)
	return _game.controls.is_using
