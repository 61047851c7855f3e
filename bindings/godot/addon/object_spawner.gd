@tool
extends RefCounted
## Keeps an instance of a scene for each object in the chunks of one level that are in view.

## The node must be put on its tile. It is new, or its object has moved.
signal placed(node: Node, tile: Vector2i, facing: int)
signal entered(node: Node, object: Dictionary)
signal left(node: Node)

## The values of an object in [method EverdelveWorld.read_object_rows].
const ROW: int = 6

var _world: EverdelveWorld
var _level: int
var _root: Node
## By kind, the scenes and the names.
var _scenes: Dictionary = {}
var _names: Dictionary = {}
## By area, each chunk's objects as last read: their Vector3i(x, y, facing) by id.
var _chunks: Dictionary = {}
## The areas to read again, each with whether it is in view.
var _stale: Dictionary = {}
## By id, the nodes. The objects that are still to get one are a set.
var _nodes: Dictionary = {}
var _waiting: Dictionary = {}


## [param scenes] is keyed by the names or the numbers of kinds.
func _init(world: EverdelveWorld, level: int, scenes: Dictionary, root: Node) -> void:
	_world = world
	_level = level
	_root = root
	for entry: Dictionary in world.read_object_kinds():
		var scene: PackedScene = scenes.get(entry.name, scenes.get(entry.kind))
		if scene:
			_scenes[entry.kind] = scene
			_names[entry.kind] = entry.name


func mark_stale(area: Rect2i, is_in_view: bool) -> void:
	if _scenes:
		_stale[area] = is_in_view


func get_node(id: int) -> Node:
	return _nodes[id] if is_instance_valid(_nodes.get(id)) else null


## Says that every node has left. Freeing them is up to the owner of the root.
func abandon() -> void:
	for id: int in _nodes:
		if get_node(id):
			left.emit(_nodes[id])


## Does a small piece of work, and tells whether there was any.
func step() -> bool:
	if _stale:
		_read_stale_chunks()
		return true
	for id: int in _waiting:
		_spawn(id)
		return true
	return false


## All are read together, so that an object which moves between two keeps its node.
func _read_stale_chunks() -> void:
	var before: Dictionary = {}
	var after: Dictionary = {}
	for area: Rect2i in _stale:
		before.merge(_chunks.get(area, {}))
		_chunks.erase(area)
		if _stale[area]:
			_chunks[area] = _read(area)
			after.merge(_chunks[area])
	_stale.clear()
	for id: int in after:
		var pose: Vector3i = after[id]
		if id not in _nodes:
			_waiting[id] = true
		elif before.get(id) != pose and get_node(id):
			placed.emit(_nodes[id], Vector2i(pose.x, pose.y), pose.z)
	for id: int in before:
		if id not in after:
			_despawn(id)


func _read(area: Rect2i) -> Dictionary:
	var poses: Dictionary = {}
	var rows: PackedInt64Array = _world.read_object_rows(_level, area)
	for at: int in range(0, rows.size(), ROW):
		if rows[at + 1] in _scenes:
			poses[rows[at]] = Vector3i(rows[at + 2], rows[at + 3], rows[at + 4])
	return poses


func _spawn(id: int) -> void:
	_waiting.erase(id)
	var object: Dictionary = _world.get_object(_level, id)
	object.name = _names[object.kind]
	var scene: PackedScene = _scenes[object.kind]
	var node: Node = scene.instantiate()
	_nodes[id] = node
	node.set_meta(&"everdelve_object", object)
	placed.emit(node, object.position, object.facing)
	_root.add_child(node)
	entered.emit(node, object)


func _despawn(id: int) -> void:
	var node: Node = get_node(id)
	_waiting.erase(id)
	_nodes.erase(id)
	if node:
		left.emit(node)
		node.queue_free()
