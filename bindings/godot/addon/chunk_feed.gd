@tool
extends RefCounted
## Takes a world's events, and passes each to every map that shows that world.

signal event_taken(kind: int, level: int, area: Rect2i, redraw: Rect2i, changes: int)

## The first viewer is 0. Further ones count down from here, clear of the game's own.
const LAST_VIEWER: int = 0xFFFFFFFF

## The areas of the chunks that have entered, by Vector3i(chunk x, chunk y, level).
var chunks: Dictionary = {}

var _world: EverdelveWorld
var _viewers: Array[int] = []


func _init(world: EverdelveWorld) -> void:
	_world = world


## An id for [method EverdelveWorld.set_viewer] that no other map has.
func claim_viewer() -> int:
	var id: int = 0
	while id in _viewers:
		id = (id - 1) & LAST_VIEWER
	_viewers.append(id)
	return id


## With the last viewer, leaves the world as it was found.
func release_viewer(id: int, was_set: bool) -> void:
	_viewers.erase(id)
	if was_set:
		_world.remove_viewer(id)
	if _viewers.is_empty():
		_world.update(0)
		_world.drain_event_rows()
		chunks.clear()


## Passes on one event, and tells whether there was any.
func take_event() -> bool:
	var row: PackedInt32Array = _world.drain_event_rows(1)
	if row.is_empty():
		return false
	var key: Vector3i = Vector3i(row[3], row[4], row[1])
	var area: Rect2i = Rect2i(row[5], row[6], row[7], row[8])
	if row[0] == Everdelve.EVENT_LEFT:
		chunks.erase(key)
	else:
		chunks[key] = area
	event_taken.emit(row[0], row[1], area, Rect2i(row[9], row[10], row[11], row[12]), row[2])
	return true
