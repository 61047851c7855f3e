extends Sprite2D
## One enemy's figures and looks. The horde moves it.

const Sprites := preload("sprites.gd")

## For each kind: its sprite, health, speed and radius in tiles, gold, and the shots of a volley.
const KINDS: Dictionary = {
	"bat": ["bat", 2, 3.6, 0.24, 0, 0],
	"rat": ["rat", 2, 4.2, 0.26, 1, 0],
	"goblin": ["goblin", 5, 3.0, 0.32, 2, 0],
	"monster": ["goblin", 5, 3.0, 0.32, 2, 0],
	"skeleton": ["skeleton", 8, 1.8, 0.32, 3, 1],
	"ogre": ["ogre", 24, 2.0, 0.45, 6, 0],
	"wraith": ["wraith", 16, 2.8, 0.35, 6, 3],
	"boss": ["boss", 70, 1.5, 0.48, 25, 12],
}

var id: int
var room: int
var is_boss: bool
var max_health: int
var health: int
var speed: float
var radius: float
var gold: int
var volley: int
## The seconds to its next volley.
var reload: float


func set_up(object: Dictionary, level: int) -> void:
	var figures: Array = KINDS[object.name]
	id = object.id
	room = object.room
	is_boss = object.name == "boss"
	region_rect = Sprites.region(figures[0])
	max_health = figures[1] * (1 + level * (level + 1 if is_boss else 1))
	health = max_health
	speed = figures[2] * (0.85 + 0.05 * (id % 7))
	radius = figures[3]
	gold = figures[4]
	volley = figures[5]
	reload = 1.0 + 0.2 * (id % 7)
	scale *= 2 if is_boss else 1


## Sways, faces the player and lets a flash fade.
func animate(clock: float, delta: float, is_facing_left: bool) -> void:
	rotation = sin(clock * 11 + id) * 0.12
	flip_h = is_facing_left
	if self_modulate.r > 1:
		self_modulate = Color.from_hsv(0, 0, maxf(self_modulate.r - delta * 20, 1))


func flash() -> void:
	self_modulate = Color(4, 4, 4)
