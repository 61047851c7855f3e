@tool
extends RefCounted
## Covers the tiles that bodies collide with in merged rectangles, sorted by their physics layers.

var _world: EverdelveWorld
var _default_layers: int
## The physics layers of each kind that has any. It is empty unless some kind has its own.
var _layers_by_kind: Dictionary = {}


## [param kind_layers] is keyed by the names or the numbers of [param kinds].
func _init(
	world: EverdelveWorld, kinds: Array[Dictionary], default_layers: int, kind_layers: Dictionary
) -> void:
	_world = world
	_default_layers = default_layers
	if kind_layers.is_empty():
		return
	for kind: Dictionary in kinds:
		var usual: int = 0 if kind.walkable else default_layers
		_layers_by_kind[kind.kind] = kind_layers.get(kind.name, kind_layers.get(kind.kind, usual))


## By their physics layers, rectangles of four values each: x, y, width and height.
func read(level: int, area: Rect2i) -> Dictionary:
	var solid: Rect2i = area
	var bounds: Rect2i = _world.get_level_bounds(level)
	# The void round a bounded level blocks too, in case its border is dug away.
	if bounds.has_area():
		solid = area.grow_individual(
			int(area.position.x == bounds.position.x),
			int(area.position.y == bounds.position.y),
			int(area.end.x == bounds.end.x),
			int(area.end.y == bounds.end.y)
		)
	var boxes: Dictionary = {}
	if _layers_by_kind:
		var tiles: PackedByteArray = _world.read_tiles(level, solid)
		for kind: int in _layers_by_kind:
			var layers: int = _layers_by_kind[kind]
			if layers and kind in tiles:
				var earlier: PackedInt32Array = boxes.get(layers, PackedInt32Array())
				boxes[layers] = earlier + _world.read_rectangles(level, solid, kind)
	elif _default_layers:
		boxes[_default_layers] = _world.read_rectangles(level, solid, Everdelve.LAYER_BLOCKED)
	return boxes
