@tool
extends RefCounted
## The add-on's own mesh kit, of coloured boxes. Boxes are in cells, from the middle of the floor.

const STONE: Color = Color("5d7283")
const BRICK: Color = Color("a8917c")
const ROCK: Color = Color("5b5175")
const WOOD: Color = Color("9a683c")
const IRON: Color = Color("4a4658")
const FLOORS: Dictionary = {
	"floor": Color("6d5f53"),
	"floor:room": STONE,
	"floor:clutter": STONE,
	"floor:pillar": STONE,
	"floor:statue": STONE,
	"floor:shelf": STONE,
	"floor:rubble": Color("77727c"),
	"floor:carpet": Color("962f3c"),
	"floor:moss": Color("5f8448"),
	"floor:door": WOOD,
	"floor:bridge": WOOD,
}
const POOLS: Dictionary = {
	"floor:water": Color("2f7fb5"), "floor:lava": Color("ff7a1e"), "floor:pit": Color("07060c")
}
## The height of the ceiling, under the floor above.
const TOP: float = 0.95
const STEPS: int = 16

var library: MeshLibrary = MeshLibrary.new()

var _cell: Vector3
var _tool: SurfaceTool = SurfaceTool.new()
var _material: StandardMaterial3D = StandardMaterial3D.new()
var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _cube: PackedVector3Array = BoxMesh.new().get_faces()


func _init(cell: Vector3) -> void:
	_cell = cell
	_random.seed = 1
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for title: String in FLOORS:
		_flagstones(FLOORS[title])
		_finish(title)
	for title: String in POOLS:
		_box(Vector3(-0.5, -0.05, -0.5), Vector3(0.5, -0.03, 0.5), POOLS[title])
		_finish(title)
	_box(Vector3(-0.5, TOP - 0.05, -0.5), Vector3(0.5, TOP, 0.5), ROCK)
	_finish("ceiling")
	for suffix: String in ["", ":room_wall"]:
		_walls(suffix, BRICK if suffix else ROCK)
	_doors()
	_props()
	_stairs()


func _flagstones(colour: Color) -> void:
	_box(Vector3(-0.5, -0.05, -0.5), Vector3(0.5, -0.01, 0.5), colour.darkened(0.35))
	for x: float in [-0.49, 0.01]:
		for z: float in [-0.49, 0.01]:
			_box(Vector3(x, -0.01, z), Vector3(x + 0.48, 0, z + 0.48), _varied(colour))


func _walls(suffix: String, colour: Color) -> void:
	const COURSES: int = 5
	_box(Vector3(-0.5, -0.05, -1.0), Vector3(0.5, TOP, -0.52), colour.darkened(0.4))
	for course: int in COURSES:
		var joints: Array = [-0.5, 0.0, 0.5] if course % 2 else [-0.5, -0.25, 0.25, 0.5]
		var bottom: float = course * TOP / COURSES
		for index: int in joints.size() - 1:
			var from: Vector3 = Vector3(joints[index] + 0.008, bottom + 0.005, -0.52)
			var to: Vector3 = Vector3(
				joints[index + 1] - 0.008, bottom + TOP / COURSES - 0.005, -0.5
			)
			_box(from, to, _varied(colour))
	_finish("wall" + suffix)
	_box(Vector3(0.5, -0.05, -1.0), Vector3(1.0, TOP, -0.5), colour.darkened(0.4))
	_finish("inner_corner" + suffix)
	_box(Vector3(0.48, 0, -0.6), Vector3(0.6, TOP + 0.002, -0.48), colour)
	_finish("outer_corner" + suffix)


func _doors() -> void:
	for title: String in ["door", "door:locked_door"]:
		_box(Vector3(-0.5, 0.78, -0.2), Vector3(0.5, TOP, 0.2), WOOD)
		for bar: int in 0 if title == "door" else 5:
			var x: float = bar * 0.2 - 0.43
			_box(Vector3(x, 0, -0.03), Vector3(x + 0.06, 0.78, 0.03), IRON)
		_finish(title)


func _props() -> void:
	_column(0.4, 0, 0.08, BRICK.darkened(0.2))
	_column(0.28, 0.08, TOP - 0.08, BRICK)
	_column(0.4, TOP - 0.08, TOP, BRICK.darkened(0.2))
	_finish("pillar")
	_column(0.4, 0, 0.18, STONE.darkened(0.2))
	_column(0.17, 0.18, 0.55, Color("b9b4c4"))
	_box(Vector3(-0.28, 0.45, -0.12), Vector3(0.28, 0.6, 0.12), Color("b9b4c4"))
	_column(0.1, 0.6, 0.73, Color("d5d0dc"))
	_finish("statue")
	for board: int in 4:
		_column(0.48, board * 0.2, board * 0.2 + 0.04, WOOD)
		if board < 3:
			_column(
				0.42, board * 0.2 + 0.04, board * 0.2 + 0.2, Color.from_hsv(board * 0.3, 0.5, 0.45)
			)
	_finish("shelf")


## A spiral of one turn, and a landing. Its collider is a ramp, which a body can walk up.
func _stairs() -> void:
	_column(0.05, 0, 1.25, WOOD.darkened(0.3))
	for step: int in STEPS + (STEPS >> 2):
		var low: Vector3 = _stair_rim(step)
		var high: Vector3 = _stair_rim(step + 1)
		var axis: Vector3 = Vector3(0, high.y, 0)
		var tread: Array[Vector3] = [axis, Vector3(low.x, high.y, low.z), high]
		var drop: Vector3 = Vector3.DOWN * _cell.y / STEPS
		_tool.set_color(_varied(WOOD))
		_triangles(tread + [tread[0] + drop, tread[2] + drop, tread[1] + drop])
		for side: int in 3:
			var from: Vector3 = tread[side]
			var to: Vector3 = tread[(side + 1) % 3]
			_triangles([from, from + drop, to, to, from + drop, to + drop])
	var ramp: PackedVector3Array = []
	# Each facet leaves a lip towards the middle, so there are enough for it to be slight.
	for facet: int in STEPS * 10:
		var low: Vector3 = _stair_rim(facet / 8.0)
		ramp.append_array([Vector3(0, low.y, 0), low, _stair_rim((facet + 1) / 8.0)])
	var shape: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
	shape.set_faces(ramp)
	shape.backface_collision = true
	library.set_item_shapes(_finish("stairs"), [shape, Transform3D.IDENTITY])


## Where the spiral meets the edge of its tile.
func _stair_rim(step: float) -> Vector3:
	var outward: Vector2 = Vector2.from_angle(TAU * step / STEPS)
	outward /= 2 * maxf(absf(outward.x), absf(outward.y))
	return Vector3(outward.x, minf(step / STEPS, 1.0), outward.y) * _cell


func _column(half_width: float, bottom: float, top: float, colour: Color) -> void:
	_box(Vector3(-half_width, bottom, -half_width), Vector3(half_width, top, half_width), colour)


func _box(from: Vector3, to: Vector3, colour: Color) -> void:
	_tool.set_color(colour)
	var size: Basis = Basis.from_scale((to - from) * _cell)
	_triangles(Transform3D(size, (from + to) / 2 * _cell) * _cube)


func _triangles(corners: PackedVector3Array) -> void:
	_tool.set_smooth_group(-1)
	for corner: Vector3 in corners:
		_tool.add_vertex(corner)


func _varied(colour: Color) -> Color:
	return colour.darkened(_random.randf() * 0.16)


## Makes an item of what has been drawn, and gives its id.
func _finish(title: String) -> int:
	var id: int = library.get_last_unused_item_id()
	_tool.generate_normals()
	_tool.index()
	_tool.set_material(_material)
	library.create_item(id)
	library.set_item_name(id, title)
	library.set_item_mesh(id, _tool.commit())
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	return id
