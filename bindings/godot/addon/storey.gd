@tool
extends Node3D
## The nodes of one level of an [EverdelveMap3D].

const KitLayout := preload("kit_layout.gd")
const ObjectSpawner := preload("object_spawner.gd")
const Solids := preload("solids.gd")

## The thickness of the floor's and the ceiling's colliders, as a share of the cell's height.
const SLAB: float = 0.05

var level: int
var objects: ObjectSpawner
var layout: KitLayout

var _map: EverdelveMap3D
var _world: EverdelveWorld
var _cell: Vector3
var _kit: MeshLibrary
var _solids: Solids
var _shapes: Dictionary = {}
## By Vector3i(corner x, corner y, level).
var _blocks: Dictionary = {}


func _init(map: EverdelveMap3D, shown: int, kit: MeshLibrary) -> void:
	level = shown
	_map = map
	_world = map.world
	_cell = map.cell_size
	_kit = kit
	var kinds: Array[Dictionary] = _world.read_tile_kinds()
	layout = KitLayout.new(_world, level, kinds, kit, _cell, map.ceilings)
	_solids = Solids.new(_world, kinds, map.collision_layer, map.kind_layers)
	objects = ObjectSpawner.new(_world, level, map.object_scenes, self)
	objects.placed.connect(_place_object)


## Moves it under the storey before, with its entrance under that one's exit, and joins the two.
## Endless levels have many stairs, which cannot all meet, so they are only stacked.
func stack_under(above: Node3D) -> void:
	position = above.position + Vector3.DOWN * _cell.y
	var upper: KitLayout = above.get(&"layout")
	for object: Dictionary in _world.read_objects(level - 1, _world.get_level_bounds(level - 1)):
		if object.kind != Everdelve.OBJECT_EXIT:
			continue
		var arrival: Dictionary = _world.get_stairs_destination(level - 1, object.id)
		if arrival:
			upper.floor_hole = object.position
			layout.ceiling_hole = arrival.position
			position += _centre(object.position) - _centre(arrival.position)
			_add_stairs(_centre(arrival.position))
			return


## Builds a block afresh, or drops it if it has no area.
func refresh(key: Vector3i, area: Rect2i) -> void:
	if key in _blocks:
		(_blocks[key] as Node).free()
		_blocks.erase(key)
	if not area.has_area():
		return
	var block: Node3D = Node3D.new()
	var placed: Dictionary = layout.read(area)
	for item: int in placed:
		block.add_child(_instances_of(item, placed[item]))
	_add_colliders(block, area)
	if _map.navigation_layers:
		_add_region(block, area)
	_blocks[key] = block
	add_child(block)


func _add_stairs(foot: Vector3) -> void:
	var item: int = _kit.find_item_by_name("stairs")
	if item >= 0:
		var body: StaticBody3D = _new_body(_map.collision_layer)
		body.position = foot
		body.add_child(_instances_of(item, [Transform3D.IDENTITY]))
		var shapes: Array = _kit.get_item_shapes(item)
		for at: int in range(0, shapes.size(), 2):
			_add_shape(body, shapes[at], shapes[at + 1])
		add_child(body)
	if _map.navigation_layers:
		var link: NavigationLink3D = NavigationLink3D.new()
		link.navigation_layers = _map.navigation_layers
		link.start_position = foot + Vector3.UP * _cell.y
		link.end_position = foot
		add_child(link)


func _instances_of(item: int, transforms: Array) -> MultiMeshInstance3D:
	var copies: MultiMesh = MultiMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.mesh = _kit.get_item_mesh(item)
	copies.instance_count = transforms.size()
	var own: Transform3D = _kit.get_item_mesh_transform(item)
	for index: int in transforms.size():
		copies.set_instance_transform(index, transforms[index] * own)
	var node: MultiMeshInstance3D = MultiMeshInstance3D.new()
	node.multimesh = copies
	return node


func _add_colliders(block: Node3D, area: Rect2i) -> void:
	var boxes: Dictionary = _solids.read(level, area)
	for layers: int in boxes:
		var body: StaticBody3D = _new_body(layers)
		var values: PackedInt32Array = boxes[layers]
		for at: int in range(0, values.size(), 4):
			var tiles: Rect2i = Rect2i(values[at], values[at + 1], values[at + 2], values[at + 3])
			_add_box(body, tiles, 0.0, 1.0 - SLAB)
		block.add_child(body)
	if _map.collision_layer:
		var slabs: StaticBody3D = _new_body(_map.collision_layer)
		for part: Rect2i in _round_hole(area, layout.floor_hole):
			_add_box(slabs, part, -SLAB, 0.0)
		if _map.ceilings:
			for part: Rect2i in _round_hole(area, layout.ceiling_hole):
				_add_box(slabs, part, 1.0 - 2 * SLAB, 1.0 - SLAB)
		block.add_child(slabs)


## Rectangles that cover an area but for one tile.
func _round_hole(area: Rect2i, hole: Vector2i) -> Array[Rect2i]:
	if not area.has_point(hole):
		return [area]
	var parts: Array[Rect2i] = [
		Rect2i(area.position.x, area.position.y, area.size.x, hole.y - area.position.y),
		Rect2i(area.position.x, hole.y + 1, area.size.x, area.end.y - hole.y - 1),
		Rect2i(area.position.x, hole.y, hole.x - area.position.x, 1),
		Rect2i(hole.x + 1, hole.y, area.end.x - hole.x - 1, 1),
	]
	return parts.filter(func(part: Rect2i) -> bool: return part.has_area())


func _add_box(body: StaticBody3D, tiles: Rect2i, bottom: float, top: float) -> void:
	var size: Vector3 = Vector3(tiles.size.x, top - bottom, tiles.size.y) * _cell
	if size not in _shapes:
		var shape: BoxShape3D = BoxShape3D.new()
		shape.size = size
		_shapes[size] = shape
	var corner: Vector3 = Vector3(tiles.position.x, bottom, tiles.position.y) * _cell
	_add_shape(body, _shapes[size], Transform3D(Basis.IDENTITY, corner + size / 2))


func _add_shape(body: StaticBody3D, shape: Shape3D, where: Transform3D) -> void:
	var id: int = body.create_shape_owner(body)
	body.shape_owner_set_transform(id, where)
	body.shape_owner_add_shape(id, shape)


func _new_body(layers: int) -> StaticBody3D:
	var body: StaticBody3D = StaticBody3D.new()
	body.collision_layer = layers
	body.collision_mask = 0
	return body


func _add_region(block: Node3D, area: Rect2i) -> void:
	var radius: float = _map.navigation_radius
	var mesh: Dictionary = _world.read_nav_mesh(level, area, Everdelve.LAYER_BLOCKED, radius)
	if not mesh.polygons:
		return
	var vertices: PackedVector3Array = []
	for vertex: Vector2 in mesh.vertices:
		vertices.append(Vector3(vertex.x, 0, vertex.y) * _cell)
	var ground: NavigationMesh = NavigationMesh.new()
	ground.vertices = vertices
	for polygon: PackedInt32Array in mesh.polygons:
		ground.add_polygon(polygon)
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.navigation_layers = _map.navigation_layers
	# Neighbours share whole edges, so Godot need not search for near ones.
	region.use_edge_connections = false
	region.navigation_mesh = ground
	block.add_child(region)


func _centre(tile: Vector2i) -> Vector3:
	return Vector3(tile.x + 0.5, 0, tile.y + 0.5) * _cell


func _place_object(node: Node3D, tile: Vector2i, facing: int) -> void:
	node.position = _centre(tile)
	node.rotation.y = -facing * PI / 2
