extends "case.gd"
## The 3D node, checked against the world's tiles by Godot's physics and navigation.

var _map: EverdelveMap3D = EverdelveMap3D.new()


func _ready() -> void:
	_map.config = EverdelveConfig.from_toml('preset = "bsp"\nwidth = 40\nheight = 30\nlevels = 3')
	_map.level_count = 5
	add_child(_map)


func test_walls_and_floors_collide_and_follow_edits() -> void:
	await _settle()
	_map.world.fill_tiles(1, Rect2i(10, 10, 12, 2), Everdelve.TILE_FLOOR)
	await _settle()
	for tile: Vector2i in tiles_of(_map.world.get_level_bounds(1)):
		var spot: Vector3 = _map.tile_to_local(1, tile)
		equal([_map.local_to_level(spot), _map.local_to_tile(1, spot)], [1, tile])
		if tile not in [_stairs(1, Everdelve.OBJECT_ENTRANCE), _stairs(1, Everdelve.OBJECT_EXIT)]:
			equal(_is_solid(spot + Vector3.UP), not is_floor(_map.world, 1, tile), str(tile))
			check(_is_solid(spot + Vector3.DOWN * 0.05), "it has a floor")
	equal(_map.get_storey(3), null)


func test_a_position_outside_the_stack_has_the_nearest_level() -> void:
	equal([_map.local_to_level(Vector3.UP * 99), _map.local_to_level(Vector3.DOWN * 99)], [0, 2])


func test_a_body_climbs_the_stairs_to_the_exit_above() -> void:
	await _settle()
	var top: Vector3 = _map.tile_to_local(0, _stairs(0, Everdelve.OBJECT_EXIT))
	var foot: Vector3 = _map.tile_to_local(1, _stairs(1, Everdelve.OBJECT_ENTRANCE))
	equal(top - foot, Vector3.UP * _map.cell_size.y)
	var body: CharacterBody3D = CharacterBody3D.new()
	var collider: CollisionShape3D = CollisionShape3D.new()
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = 0.25
	capsule.height = 1.7
	collider.shape = capsule
	collider.position.y = 0.85
	body.add_child(collider)
	body.position = foot + Vector3(0.7, 0.01, -0.5)
	add_child(body)
	for frame: int in 600:
		var outward: Vector3 = (body.position - foot) * Vector3(1, 0, 1)
		var goal: Vector3 = outward.normalized().rotated(Vector3.DOWN, 0.4) * 0.7
		body.velocity = (
			(goal - outward).normalized() * 2 + Vector3.DOWN * int(not body.is_on_floor())
		)
		body.move_and_slide()
		await get_tree().physics_frame
		if body.position.y > top.y - 0.02:
			break
	equal(_map.local_to_level(body.position), 0, "the level at %s" % (body.position - foot))


func test_godots_navigation_leads_down_through_every_level() -> void:
	var from: Vector3 = _map.tile_to_local(0, _map.world.get_start(0))
	var to: Vector3 = _map.tile_to_local(2, _stairs(2, Everdelve.OBJECT_ENTRANCE) + Vector2i.RIGHT)
	var route: PackedVector3Array = []
	# Godot joins regions on another thread.
	for attempt: int in 500:
		OS.delay_msec(10)
		await _settle()
		route = NavigationServer3D.map_get_path(_map.get_world_3d().navigation_map, from, to, true)
		if route and route[-1].is_equal_approx(to):
			break
	check(route[-1].is_equal_approx(to), "it arrives")
	for point: Vector3 in route:
		var level: int = _map.local_to_level(point)
		check(is_floor(_map.world, level, _map.local_to_tile(level, point)), str(point))


func test_a_kits_items_are_chosen_by_name() -> void:
	_map.config = EverdelveConfig.from_toml(
		(
			'preset = "blank"\nwidth = 16\nheight = 16\n'
			+ 'tiles = [{ kind = 16, name = "moss", walkable = true }, { kind = 17, name = "urn" }]'
		)
	)
	var kit: MeshLibrary = MeshLibrary.new()
	var titles: Array[String] = ["floor", "floor:moss", "wall", "urn"]
	for id: int in titles.size():
		kit.create_item(id)
		kit.set_item_name(id, titles[id])
		kit.set_item_mesh(id, BoxMesh.new())
		kit.get_item_mesh(id).resource_name = titles[id]
	_map.kit = kit
	_map.level_count = 1
	var scene: PackedScene = PackedScene.new()
	var model: Node3D = Node3D.new()
	scene.pack(model)
	model.free()
	_map.object_scenes = {"item": scene}
	var items: Array[Node3D] = []
	_map.object_entered.connect(func(node: Node3D, _object: Dictionary) -> void: items.append(node))
	_map.world.write_tiles(0, Rect2i(4, 1, 3, 1), [16, 16, 17])
	_map.world.add_object(0, Everdelve.OBJECT_ITEM, Vector2i(4, 4), Everdelve.EAST)
	await _settle()
	var counts: Dictionary = {}
	for node: MultiMeshInstance3D in _map.find_children("*", "MultiMeshInstance3D", true, false):
		counts[node.multimesh.mesh.resource_name] = node.multimesh.instance_count
	equal(counts, {"floor": 14 * 14 - 2, "floor:moss": 2, "wall": 4 * 14, "urn": 1})
	equal(items[0].position, Vector3(9, 0, 9))
	check((-items[0].basis.z).is_equal_approx(Vector3.RIGHT))


func _stairs(level: int, kind: int) -> Vector2i:
	var objects: Array[Dictionary] = _map.world.read_objects(
		level, _map.world.get_level_bounds(level)
	)
	return objects.filter(func(object: Dictionary) -> bool: return object.kind == kind)[0].position


func _settle() -> void:
	_map.flush()
	for frame: int in 2:
		await get_tree().physics_frame


func _is_solid(point: Vector3) -> bool:
	var query: PhysicsPointQueryParameters3D = PhysicsPointQueryParameters3D.new()
	query.position = point
	return not _map.get_world_3d().direct_space_state.intersect_point(query).is_empty()
