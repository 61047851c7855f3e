extends Node2D
## Gives each object of the chunks in view a sprite.

const SPRITES: Texture2D = preload("sprites.png")
## The frame of each object kind. 16 and 17 are declared in dungeon.tres.
const FRAMES: Dictionary = {
	Everdelve.OBJECT_ENTRANCE: 1, Everdelve.OBJECT_EXIT: 2, Everdelve.OBJECT_ITEM: 3, 16: 4, 17: 5
}

@export var map: EverdelveMap

## The objects of each chunk, by its area.
var _groups: Dictionary = {}


func _ready() -> void:
	map.chunk_entered.connect(_add_chunk)
	map.chunk_left.connect(_drop_chunk)
	map.chunk_changed.connect(_on_chunk_changed)


func _add_chunk(area: Rect2i) -> void:
	var group: Node2D = Node2D.new()
	for object: Dictionary in map.world.read_objects(map.level, area):
		var tile: Vector2i = object.position
		var sprite: Sprite2D = Sprite2D.new()
		sprite.texture = SPRITES
		sprite.hframes = 6
		sprite.frame = FRAMES.get(object.kind, 5)
		sprite.position = map.tile_to_local(tile)
		group.add_child(sprite)
	add_child(group)
	_groups[area] = group


func _drop_chunk(area: Rect2i) -> void:
	var group: Node2D = _groups[area]
	_groups.erase(area)
	group.free()


func _on_chunk_changed(area: Rect2i, changes: int) -> void:
	if changes & Everdelve.CHANGED_OBJECTS:
		_drop_chunk(area)
		_add_chunk(area)
