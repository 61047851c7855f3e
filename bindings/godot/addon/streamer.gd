@tool
extends RefCounted
## What the 2D and 3D maps share: their world, their viewers, and the blocks that are out of date.

signal chunk_entered(level: int, area: Rect2i)
signal chunk_left(level: int, area: Rect2i)
signal chunk_changed(level: int, area: Rect2i, changes: int)
## The block at Vector3i(corner x, corner y, level) must be built. With no area, it must go.
signal block_due(key: Vector3i, area: Rect2i)
## Everything that was built is out of date.
signal cleared

const ChunkFeed := preload("chunk_feed.gd")

## Chunks are built in blocks of this side, since a whole one takes Godot longer than a budget.
const BLOCK: int = 16
## The world's metadata that leads every map to the same feed.
const FEED: StringName = &"_everdelve_feed"

var _make_world: Callable
var _world: EverdelveWorld
var _feed: ChunkFeed
var _has_failed: bool = false
## Whether the game assigned the world, so that the config must not stand in for a missing one.
var _is_assigned: bool = false
var _is_admitting: bool = false
var _levels: Array = []
## The viewers' ids, and where each is as Vector3i(x, y, level).
var _viewers: Array[int] = []
var _views: Array[Vector3i] = []
## The blocks that are out of date: as a set of keys, and as (-distance, x, y, level) in order.
var _stale: Dictionary = {}
var _queue: Array[Vector4i] = []
var _is_sorted: bool = true


func _init(make_world: Callable) -> void:
	_make_world = make_world


static func block_key(tile: Vector2i, level: int) -> Vector3i:
	return Vector3i(tile.x & -BLOCK, tile.y & -BLOCK, level)


## The world, which is made when first needed.
func get_world() -> EverdelveWorld:
	if not (_world or _has_failed or _is_assigned):
		_world = _make_world.call()
		_has_failed = not _world
	return _world


## Whether the world comes from the map's config, and was not assigned.
func has_own_world() -> bool:
	return not _is_assigned


func assign_world(world: EverdelveWorld) -> void:
	_is_assigned = true
	if world != _world:
		_replace_world(world)


## Drops the world, so that the next is made afresh.
func drop_world() -> void:
	_is_assigned = false
	_replace_world(null)


## The level's start, or the origin if it has none.
func get_start(level: int) -> Vector2i:
	var start: Vector2i = _world.get_start(level)
	return Vector2i.ZERO if start == Vector2i.MIN else start


func show_levels(levels: Array) -> void:
	_announce(chunk_left)
	_levels = levels
	clear()
	_announce(chunk_entered)


## Has everything in view built afresh.
func clear() -> void:
	_has_failed = false
	_stale.clear()
	_queue.clear()
	cleared.emit()
	for level: int in _levels:
		for area: Rect2i in get_areas(level):
			_mark_stale(level, area)


## The areas of a level's chunks that are in view.
func get_areas(level: int) -> Array[Rect2i]:
	var areas: Array[Rect2i] = []
	if _feed:
		for key: Vector3i in _feed.chunks:
			if key.z == level:
				areas.append(_feed.chunks[key])
	return areas


## Whether there is a world to aim at, and nothing has failed since it was last cleared.
func can_aim() -> bool:
	return get_world() and not _has_failed


## Puts a viewer at each Vector3i(x, y, level), and tells whether there is anything to show.
func aim(views: Array[Vector3i], radius: int) -> bool:
	_views = views
	if not _feed:
		_join_feed()
		if not _feed:
			return false
	for index: int in views.size():
		var is_new: bool = index == _viewers.size()
		var id: int = _feed.claim_viewer() if is_new else _viewers[index]
		var view: Vector3i = views[index]
		_has_failed = _world.set_viewer(id, view.z, Vector2i(view.x, view.y), radius) != OK
		if _has_failed:
			if is_new:
				_feed.release_viewer(id, false)
			return false
		if is_new:
			_viewers.append(id)
	_keep_viewers(views.size())
	_is_admitting = true
	return true


## Takes an event or lets a chunk enter, and tells whether there was any.
func step_chunks() -> bool:
	# A signal's handler may have replaced the world.
	if not _feed:
		return false
	if _feed.take_event():
		return true
	if _is_admitting:
		_is_admitting = _world.update(1) == Everdelve.BUDGET_SPENT
		return _is_admitting or _world.get_event_count() > 0
	return false


## Has the nearest block that is out of date built, and tells whether there was any.
func step_blocks() -> bool:
	if _queue.is_empty():
		return false
	if not _is_sorted:
		_sort_queue()
	var next: Vector4i = _queue.pop_back()
	var key: Vector3i = Vector3i(next.y, next.z, next.w)
	var corner: Vector2i = Vector2i(key.x, key.y)
	var chunk: Vector2i = _world.get_chunk_at(corner)
	var area: Rect2i = _feed.chunks.get(Vector3i(chunk.x, chunk.y, key.z), Rect2i())
	_stale.erase(key)
	block_due.emit(key, area.intersection(Rect2i(corner, Vector2i(BLOCK, BLOCK))))
	return true


## Lets go of the world's viewers and events.
func leave_feed() -> void:
	if _feed:
		_feed.event_taken.disconnect(_on_event)
		_keep_viewers(0)
	_feed = null


func _join_feed() -> void:
	var known: WeakRef = _world.get_meta(FEED, weakref(null))
	_feed = known.get_ref() if known.get_ref() else ChunkFeed.new(_world)
	_world.set_meta(FEED, weakref(_feed))
	_feed.event_taken.connect(_on_event)
	# Another map may have let chunks enter already.
	clear()
	_announce(chunk_entered)


func _keep_viewers(count: int) -> void:
	while _viewers.size() > count:
		_feed.release_viewer(_viewers.pop_back(), true)


func _replace_world(next: EverdelveWorld) -> void:
	_announce(chunk_left)
	leave_feed()
	_world = next
	clear()


func _on_event(kind: int, level: int, area: Rect2i, redraw: Rect2i, changes: int) -> void:
	if level not in _levels:
		return
	if redraw.has_area():
		_mark_stale(level, redraw)
	match kind:
		Everdelve.EVENT_ENTERED:
			chunk_entered.emit(level, area)
		Everdelve.EVENT_LEFT:
			chunk_left.emit(level, area)
		Everdelve.EVENT_CHANGED:
			chunk_changed.emit(level, area, changes)


func _mark_stale(level: int, area: Rect2i) -> void:
	var first: Vector3i = block_key(area.position, level)
	for y: int in range(first.y, area.end.y, BLOCK):
		for x: int in range(first.x, area.end.x, BLOCK):
			if Vector3i(x, y, level) not in _stale:
				_stale[Vector3i(x, y, level)] = true
				_queue.append(Vector4i(0, x, y, level))
				_is_sorted = false


func _sort_queue() -> void:
	for index: int in _queue.size():
		var entry: Vector4i = _queue[index]
		var middle: Vector2i = Vector2i(entry.y, entry.z) + Vector2i.ONE * (BLOCK >> 1)
		var distance: float = 1 << 30
		for view: Vector3i in _views:
			if view.z == entry.w:
				distance = minf(distance, middle.distance_to(Vector2i(view.x, view.y)))
		_queue[index].x = -int(distance)
	_queue.sort()
	_is_sorted = true


func _announce(news: Signal) -> void:
	for level: int in _levels:
		for area: Rect2i in get_areas(level):
			news.emit(level, area)
