extends Node2D
## Bursts of sparks.

const Sprites := preload("sprites.gd")

const LIFETIME: float = 0.35


class Burst:
	var centre: Vector2
	var colour: Color
	var count: int
	var reach: float
	var age: float = 0.0


var _bursts: Array[Burst] = []


func _process(delta: float) -> void:
	if _bursts:
		queue_redraw()
	for it: Burst in _bursts:
		it.age += delta / LIFETIME
	while _bursts and _bursts[0].age >= 1:
		_bursts.pop_front()


func _draw() -> void:
	for it: Burst in _bursts:
		var size: Vector2 = Vector2.ONE * 3 * (1 - it.age)
		for spark: int in it.count:
			var outward: Vector2 = Vector2.from_angle(TAU * spark / it.count + it.centre.x)
			draw_rect(
				Rect2(it.centre + outward * it.reach * sqrt(it.age) - size / 2, size), it.colour
			)


## [param spot] and [param reach] are in tiles.
func burst(spot: Vector2, colour: Color, count: int, reach: float) -> void:
	var it: Burst = Burst.new()
	it.centre = spot * Sprites.SIDE
	it.colour = colour
	it.count = count
	it.reach = reach * Sprites.SIDE
	_bursts.append(it)
