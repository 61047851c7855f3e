@tool
extends RefCounted
## Keeps an instance of its scene on each drawn room in the chunks of one level that are in view.

signal entered(node: EverdelveRoom, placement: Dictionary)

var _world: EverdelveWorld
var _level: int
var _scenes: Dictionary
var _root: Node2D
var _tile_size: Vector2
## The areas that have entered or left, each with whether it is in view.
var _stale: Dictionary = {}
## By the bounds of its picture: each room's node, and the set of chunks in view that it overlaps.
var _nodes: Dictionary = {}
var _holders: Dictionary = {}


## [param scenes] is keyed by the names of templates.
func _init(
	world: EverdelveWorld, level: int, scenes: Dictionary, root: Node2D, tile_size: Vector2
) -> void:
	_world = world
	_level = level
	_scenes = scenes
	_root = root
	_tile_size = tile_size


func mark_stale(area: Rect2i, is_in_view: bool) -> void:
	if _scenes:
		_stale[area] = is_in_view


## Deals with one chunk, and tells whether there was any.
func step() -> bool:
	for area: Rect2i in _stale:
		var is_in_view: bool = _stale[area]
		_stale.erase(area)
		if is_in_view:
			_add_chunk(area)
		else:
			_drop_chunk(area)
		return true
	return false


func _add_chunk(area: Rect2i) -> void:
	for placement: Dictionary in _world.read_placements(_level, area):
		var scene: PackedScene = _scenes.get(placement.template_name)
		if not scene:
			continue
		_holders.get_or_add(placement.bounds, {})[area] = true
		if placement.bounds not in _nodes:
			var room: EverdelveRoom = scene.instantiate()
			_nodes[placement.bounds] = room
			room.place(placement, _tile_size)
			_root.add_child(room)
			entered.emit(room, placement)


func _drop_chunk(area: Rect2i) -> void:
	for bounds: Rect2i in _holders.keys():
		var holders: Dictionary = _holders[bounds]
		if holders.erase(area) and holders.is_empty():
			if is_instance_valid(_nodes[bounds]):
				(_nodes[bounds] as Node).queue_free()
			_nodes.erase(bounds)
			_holders.erase(bounds)
