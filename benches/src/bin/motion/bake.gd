# Times Godot's baker. The argument is a JSON file of pages, each a list of the outlines of its
# walls, in tiles. Prints the mean seconds for a page, and the mean area of its mesh.
extends SceneTree

const TILE: float = 16.0
const SIDE: float = 64.0 * TILE


func _init() -> void:
	var pages: Array = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	var microseconds: int = 0
	var area: float = 0.0
	for page: Array in pages:
		var source: NavigationMeshSourceGeometryData2D = _source_of(page)
		var mesh: NavigationPolygon = NavigationPolygon.new()
		mesh.agent_radius = TILE / 4.0
		mesh.baking_rect = Rect2(0.0, 0.0, SIDE, SIDE).grow(TILE)
		mesh.border_size = TILE
		var began: int = Time.get_ticks_usec()
		NavigationServer2D.bake_from_source_geometry_data(mesh, source)
		microseconds += Time.get_ticks_usec() - began
		area += _area_of(mesh) / TILE / TILE
	print("baked %.9f %f" % [microseconds / 1e6 / pages.size(), area / pages.size()])
	quit()


func _source_of(page: Array) -> NavigationMeshSourceGeometryData2D:
	var source: NavigationMeshSourceGeometryData2D = NavigationMeshSourceGeometryData2D.new()
	var far: float = SIDE + TILE
	source.add_traversable_outline(
		[Vector2(-TILE, -TILE), Vector2(far, -TILE), Vector2(far, far), Vector2(-TILE, far)]
	)
	for outline: Array in page:
		var corners: PackedVector2Array = []
		for corner: Array in outline:
			corners.append(Vector2(corner[0], corner[1]) * TILE)
		source.add_obstruction_outline(corners)
	return source


func _area_of(mesh: NavigationPolygon) -> float:
	var vertices: PackedVector2Array = mesh.get_vertices()
	var twice: float = 0.0
	for index: int in mesh.get_polygon_count():
		var polygon: PackedInt32Array = mesh.get_polygon(index)
		for corner: int in polygon.size():
			twice += vertices[polygon[corner - 1]].cross(vertices[polygon[corner]])
	return absf(twice) / 2.0
