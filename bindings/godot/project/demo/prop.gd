extends Node2D
## An object that stays where it is. Its kind's name picks its sprite.

const Hero := preload("hero.gd")
const Sprites := preload("sprites.gd")

## These lie on the ground, under whatever walks over them.
const FLAT: Array[String] = ["entrance", "exit", "trap", "cobweb"]
## These stand on a wall's tile, and hang on its face.
const HUNG: Array[String] = ["torch", "banner"]
## These are two tiles wide.
const WIDE: Array[String] = ["table", "banner"]

var id: int
var kind: String
## What a ware or a chest gives: one of Hero.GIFTS.
var gift: String

@onready var _sprite: Sprite2D = $Sprite


func set_up(object: Dictionary, world: EverdelveWorld, level: int) -> void:
	id = object.id
	kind = object.name
	# A shop's wares have ids in a row, so it sells different things.
	var gifts: Array = Hero.GIFTS.keys().slice(0 if kind == "ware" else 1)
	gift = gifts[(id + world.get_tile_random(level, Vector2i.ZERO)) % gifts.size()]
	_sprite.region_rect = Sprites.region(gift if kind == "ware" else kind)
	var ahead: Vector2 = Vector2.UP.rotated(object.facing * PI / 2).round()
	if kind in FLAT:
		z_index = -1
	if kind in HUNG:
		_sprite.position += ahead * 4
	if kind in WIDE:
		var along: Vector2 = ahead.orthogonal().abs()
		_sprite.position += along * Sprites.SIDE / 2
		_sprite.scale += along * (1.0 if kind == "table" else 0.0)
	if kind == "ware":
		($Price as Label).text = str(Hero.GIFTS[gift][0])
