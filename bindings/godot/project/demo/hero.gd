extends RefCounted
## What the player has and can do. It is saved as a dictionary of these properties.

const SAVED: Array[String] = [
	"health", "max_health", "gold", "power", "haste", "spread", "keys", "kills"
]
## What the shop sells, and chests hold: a price and a message for each.
const GIFTS: Dictionary = {
	"heart": [10, "You are healed."],
	"vigour": [25, "You feel sturdier."],
	"power": [35, "Your bolts hit harder."],
	"haste": [25, "You cast faster."],
	"spread": [40, "You cast one more bolt."],
}
const MOST_BOLTS: int = 3

var max_health: int = 10
var health: int = max_health
var gold: int = 0
var power: int = 2
var haste: int = 0
var spread: int = 1
var kills: int = 0
## The ids of the keys in hand, by the place where they were found.
var keys: Dictionary = {}


## Takes one of GIFTS, and gives its message.
func receive(gift: String) -> String:
	if gift == "spread" and spread == MOST_BOLTS:
		gift = "power"
	match gift:
		"heart":
			health = max_health
		"vigour":
			max_health += 1
			health += 1
		_:
			set(gift, get(gift) + 1)
	return GIFTS[gift][1]


func to_dictionary() -> Dictionary:
	var saved: Dictionary = {}
	for property: String in SAVED:
		saved[property] = get(property)
	return saved


func restore(saved: Dictionary) -> void:
	for property: String in SAVED:
		set(property, saved[property])
