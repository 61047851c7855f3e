extends Node
## The first snippet of docs/godot.md, word for word.

@onready var map: EverdelveMap = $EverdelveMap


func dig(tile: Vector2i) -> void:
	map.world.set_tile(map.level, tile, Everdelve.TILE_FLOOR)  # Pictures and colliders follow.


func route(from: Vector2i, to: Vector2i) -> PackedVector2Array:
	return map.world.find_path(map.level, from, to, null).get_positions(map.get_tile_size())
