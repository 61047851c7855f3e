@tool
extends StaticBody2D
## A small area of one level: its colliders and its navigation region. It holds its TileMapLayers.

var _corner: Vector2i
var _tile_size: Vector2
var _boxes: Dictionary = {}
## The bodies for kinds that have physics layers of their own.
var _other_bodies: Array[StaticBody2D] = []
var _mesh: Dictionary = {}
var _region: NavigationRegion2D


func _init(corner: Vector2i, tile_size: Vector2, layers: int) -> void:
	_corner = corner
	_tile_size = tile_size
	position = Vector2(corner) * tile_size
	collision_layer = layers
	collision_mask = 0


## Takes rectangles by their physics layers. [param shapes] holds the shapes that blocks share.
func set_solids(boxes: Dictionary, shapes: Dictionary) -> void:
	if boxes == _boxes:
		return
	_boxes = boxes
	for id: int in get_shape_owners():
		remove_shape_owner(id)
	while _other_bodies:
		(_other_bodies.pop_back() as Node).free()
	for layers: int in boxes:
		var body: StaticBody2D = self
		if layers != collision_layer:
			body = StaticBody2D.new()
			body.collision_layer = layers
			body.collision_mask = 0
			_other_bodies.append(body)
			add_child(body)
		_add_shapes(body, boxes[layers], shapes)


## Takes the result of [method EverdelveWorld.read_nav_mesh].
func set_mesh(mesh: Dictionary, layers: int) -> void:
	if mesh == _mesh:
		return
	_mesh = mesh
	if not _region:
		_region = NavigationRegion2D.new()
		_region.navigation_layers = layers
		# Neighbours share whole edges, so Godot need not search for near ones.
		_region.use_edge_connections = false
		add_child(_region)
	var ground: NavigationPolygon = NavigationPolygon.new()
	var vertices: PackedVector2Array = mesh.vertices
	ground.vertices = Transform2D(0.0, _tile_size, 0.0, -position) * vertices
	for polygon: PackedInt32Array in mesh.polygons:
		ground.add_polygon(polygon)
	_region.navigation_polygon = ground


## Stops blocking and guiding at once, though it is freed later.
func retire() -> void:
	collision_layer = 0
	for body: StaticBody2D in _other_bodies:
		body.collision_layer = 0
	if _region:
		_region.enabled = false


func _add_shapes(body: StaticBody2D, boxes: PackedInt32Array, shapes: Dictionary) -> void:
	for at: int in range(0, boxes.size(), 4):
		var offset: Vector2 = Vector2i(boxes[at], boxes[at + 1]) - _corner
		var size: Vector2 = Vector2(boxes[at + 2], boxes[at + 3]) * _tile_size
		if size not in shapes:
			var shape: RectangleShape2D = RectangleShape2D.new()
			shape.size = size
			shapes[size] = shape
		var id: int = body.create_shape_owner(body)
		body.shape_owner_set_transform(id, Transform2D(0.0, offset * _tile_size + size / 2))
		body.shape_owner_add_shape(id, shapes[size])
