extends Label
## Says where the player is: the floor, or the realm's biome and the way to its nearest keep.

const Game := preload("game.gd")

## Clockwise from the direction of angle 0.
const POINTS: Array[String] = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"]

@onready var _game: Game = owner


func _ready() -> void:
	await _game.ready
	_game.fog.updated.connect(_refresh)


func _refresh() -> void:
	var world: EverdelveWorld = _game.map.world
	var level: int = _game.map.level
	if not _game.is_in_realm():
		text = "Floor %d of %d" % [level + 1, world.get_level_count()]
		return
	var here: Vector2i = _game.player.tile
	text = "The %s" % world.read_biome_kinds(level)[world.get_biome(level, here) - 1].name
	var keep: Dictionary = world.get_nearest_landmark(level, here, "keep")
	if keep:
		var way: Vector2 = (keep.bounds as Rect2i).get_center() - here
		text += "\nKeep: %d %s" % [way.length(), POINTS[roundi(way.angle() / TAU * POINTS.size())]]
