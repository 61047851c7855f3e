extends "case.gd"

const AREA: Rect2i = Rect2i(-20, -10, 70, 50)


func test_a_world_describes_itself() -> void:
	var world: EverdelveWorld = world_of('preset = "bsp"\nlevels = 3\nchunk_size = 32', -5)
	equal([world.get_seed(), world.get_level_count(), world.get_chunk_size()], [-5, 3, 32])
	check(not world.is_endless() and EverdelveWorld.create(null, 1).is_endless())
	equal(world.copy_config().get_value("levels"), 3)
	equal(world.get_level_bounds(0), Rect2i(0, 0, 80, 50))
	var door: Dictionary = world.read_tile_kinds()[Everdelve.TILE_DOOR]
	equal([door.name, door.walkable, door.look], ["door", true, Everdelve.LOOK_DOOR])
	check({"kind": Everdelve.OBJECT_ITEM, "name": "item"} in world.read_object_kinds())
	var report: Dictionary = world.get_report(0, world.get_level_bounds(0))
	equal([report.tiles, report.regions, report.reachable_share], [4000, 1, 1.0])
	equal(report.validation, world.validate(0, world.get_level_bounds(0)))
	equal(report.validation.connected, true)


func test_bulk_reads_agree_with_single_tiles() -> void:
	var world: EverdelveWorld = world_of("")
	var kinds: PackedByteArray = world.read_tiles(1, AREA)
	var regions: PackedInt32Array = world.read_regions(1, AREA).regions
	var variants: PackedByteArray = world.read_variants(1, AREA, 9, 4)
	var tiles: Array[Vector2i] = tiles_of(AREA)
	for index: int in tiles.size():
		equal(kinds[index], world.get_tile(1, tiles[index]))
		equal(regions[index] > 0, is_floor(world, 1, tiles[index]))
		equal(variants[index], world.get_tile_random(1, tiles[index], 9) >> 30)
	equal(world.get_chunk_at(Vector2i(-1, 64)), Vector2i(-1, 1))
	equal(world.generate_chunk(1, Vector2i(-1, 1)), OK)
	equal(world.read_chunk(1, Vector2i(-1, 1)), world.read_tiles(1, Rect2i(-64, 64, 64, 64)))
	equal(world.read_tiles(1, Rect2i()), PackedByteArray())


func test_rooms_and_their_graph() -> void:
	var world: EverdelveWorld = world_of('preset = "bsp"')
	var rooms: Array[Dictionary] = world.read_rooms(0, world.get_level_bounds(0))
	var main: PackedInt64Array = world.read_main_path(0)
	for room: Dictionary in rooms:
		var id: int = room.id
		var centre: Vector2i = room.centre
		equal(world.get_room_at(0, centre), room)
		equal(bool(world.get_room_node(0, id).flags & Everdelve.ROOM_MAIN_PATH), id in main)
		for door: Dictionary in world.read_doors(0, id):
			var gap: Rect2i = door.bounds
			equal(world.get_tile(0, gap.position), Everdelve.TILE_DOOR)
	check(main[1] in world.read_room_neighbours(0, main[0]))
	equal(world.get_room_at(0, Vector2i.ZERO), {})
	equal(world.read_bsp_nodes(0, Vector2i.ZERO)[0].parent, -1)
	check(world_of("").read_portals(0, Vector2i.ZERO).size() in [1, 2, 3, 4])
	var cells: Array[Dictionary] = world_of('preset = "walker"').read_cells(0)
	equal(
		cells.filter(func(it: Dictionary) -> bool: return it.kind == Everdelve.CELL_HUB).size(), 1
	)


func test_objects_move_together_and_the_digest_sees_it() -> void:
	var world: EverdelveWorld = world_of('preset = "blank"')
	var area: Rect2i = world.get_level_bounds(0)
	var first: int = world.add_object(0, Everdelve.OBJECT_ITEM, Vector2i(2, 2), Everdelve.EAST)
	var ids: PackedInt64Array = [first, world.add_object(0, Everdelve.OBJECT_ITEM, Vector2i(3, 3))]
	var before: int = world.get_digest(0, area)
	refused(world.move_objects(0, ids, [5, 6]), ERR_INVALID_PARAMETER, "2 ids, 1 positions")
	refused(world.move_objects(0, ids, [5, 6, 7, 8], [0, 4]), ERR_INVALID_PARAMETER, "0 to 3")
	refused(world.move_objects(0, [first, 999], [5, 6, 7, 8]), ERR_DOES_NOT_EXIST, "move 1")
	equal(world.get_digest(0, area), before)

	equal(world.move_objects(0, ids, [5, 6, 7, 8]), OK)
	check(world.get_digest(0, area) != before)
	equal(world.get_object(0, first).facing, Everdelve.EAST)
	equal(world.move_objects(0, ids, [5, 6, 7, 8], [Everdelve.SOUTH, Everdelve.WEST]), OK)
	var second: Dictionary = world.get_object(0, ids[1])
	equal([second.position, second.facing], [Vector2i(7, 8), Everdelve.WEST])


func test_spawns_without_their_place_are_counted() -> void:
	var world: EverdelveWorld = world_of(
		'preset = "cave"\nspawns = [{ name = "item", min = 2, max = 2, place = "rooms" }]'
	)
	equal([world.get_fallbacks(0).place, world.get_fallbacks(0).values().count(0)], [2, 4])
	equal(world.get_report(0, world.get_level_bounds(0)).fallbacks, world.get_fallbacks(0))


func test_a_save_keeps_edits_objects_and_game_data() -> void:
	var world: EverdelveWorld = world_of("")
	var corner: Rect2i = Rect2i(-1, -1, 2, 2)
	equal(world.write_tiles(0, corner, [1, 2, 3, 4]), OK)
	var id: int = world.add_object(0, Everdelve.OBJECT_ITEM, Vector2i(5, 6), Everdelve.EAST, [7])
	equal(world.get_payload(0, id), PackedByteArray([7]))
	equal(world.move_object(0, id, Vector2i(-900, 8), Everdelve.WEST), OK)
	equal(world.set_payload(0, id, [8, 9]), OK)
	equal(world.set_game_data([1, 2, 3]), OK)
	equal(world.set_cache_limit(1 << 20), OK)
	equal([world.get_memory().cache_limit, world.get_memory().changed_objects], [1 << 20, 1])
	equal(world.save_file("user://sävé.evd"), OK)
	var from_file: EverdelveWorld = EverdelveWorld.load_file("user://sävé.evd")
	for loaded: EverdelveWorld in [EverdelveWorld.load(world.save()), from_file]:
		equal(loaded.read_tiles(0, corner), PackedByteArray([1, 2, 3, 4]))
		var object: Dictionary = loaded.get_object(0, id)
		equal([object.position, object.facing], [Vector2i(-900, 8), Everdelve.WEST])
		equal(loaded.get_payload(0, id), PackedByteArray([8, 9]))
		equal(loaded.get_game_data(), PackedByteArray([1, 2, 3]))
		equal(loaded.get_fingerprint(), world.get_fingerprint())


func test_packed_objects_agree_with_dictionaries() -> void:
	var world: EverdelveWorld = world_of("")
	world.add_object(0, Everdelve.OBJECT_ITEM, Vector2i(5, 6), Everdelve.WEST)
	var objects: Array[Dictionary] = world.read_objects(0, AREA)
	var packed: Dictionary = world.read_packed_objects(0, AREA)
	var pairs: PackedInt32Array = packed.positions
	packed.positions = Everdelve.unpack_points(pairs)
	for key: String in ["id", "kind", "position", "facing", "room"]:
		var column: Array = packed[key + "s"]
		equal(column, objects.map(func(it: Dictionary) -> Variant: return it[key]), key)


func test_a_world_takes_on_new_kinds() -> void:
	var world: EverdelveWorld = world_of("")
	equal(world.add_kinds(EverdelveConfig.from_toml('tiles = [{ kind = 16, name = "ice" }]')), OK)
	equal(world.set_tile(0, Vector2i.ZERO, 16), OK)


func test_events_follow_a_viewer() -> void:
	var world: EverdelveWorld = world_of("")
	equal(world.set_viewer(3, 2, Vector2i(60, 30), 10), OK)
	equal([world.update(1), world.update(9)], [Everdelve.BUDGET_SPENT, Everdelve.OK])
	equal(world.get_event_count(), 2)
	var first: Dictionary = world.drain_events()[0]
	equal([first.kind, first.level, first.area], [Everdelve.EVENT_ENTERED, 2, Rect2i(0, 0, 64, 64)])
	equal(world.remove_viewer(3), OK)
	world.update(0)
	equal(world.drain_events(1)[0].kind, Everdelve.EVENT_LEFT)


func test_threads_share_a_world() -> void:
	var world: EverdelveWorld = world_of("")
	var sums: PackedInt64Array = [0, 0, 0, 0, 0, 0, 0, 0]
	var read: Callable = func(level: int) -> void:
		sums[level] = world.get_checksum(level, AREA.grow(200))
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(read, 8))
	for level: int in sums.size():
		equal(sums[level], world_of("").get_checksum(level, AREA.grow(200)))


func test_worlds_that_come_and_go_stay_apart() -> void:
	var kept: EverdelveWorld = world_of("", -1)
	var use: Callable = func(index: int) -> void:
		if world_of("", index).get_seed() != index or world_of("", 7).get_seed() != 7:
			push_error("a new world answered as an old one")
		kept.set_tile(0, Vector2i(index, 0), Everdelve.TILE_DOOR)
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(use, 500))
	equal(kept.read_tiles(0, Rect2i(0, 0, 500, 1)).count(Everdelve.TILE_DOOR), 500)


func test_bad_calls_are_godot_errors_and_change_nothing() -> void:
	var world: EverdelveWorld = world_of("")
	var before: PackedByteArray = world.save()
	var none: PackedByteArray = []
	refused(world.read_tiles(10, AREA), none, "level")
	refused(world.read_tiles(1 << 32, AREA), none, "`level` is 4294967296")
	refused(world.read_tiles(0, Rect2i(0, 0, -1, 5)), none, "-1")
	refused(world.read_tiles(0, Rect2i(0, 0, 1 << 20, 1 << 20)), none, "1048576")
	equal(Everdelve.last_error_code(), ERR_PARAMETER_RANGE_ERROR)
	refused(world.get_tile(0, Vector2i.MAX), 0, "2147483647")
	refused(world.set_tile(0, Vector2i.ZERO, 258), ERR_INVALID_PARAMETER, "`kind` is 258")
	refused(world.fill_tiles(0, AREA, 99), ERR_INVALID_PARAMETER, "99")
	refused(world.write_tiles(0, AREA, [1]), ERR_INVALID_PARAMETER, "3500")
	refused(world.remove_object(0, 12345678), ERR_DOES_NOT_EXIST, "12345678")
	refused(world.add_object(0, Everdelve.OBJECT_ITEM, Vector2i.ZERO, 4), 0, "from 0 to 3")
	refused(world.set_cache_limit(-1), ERR_INVALID_PARAMETER, "`bytes` is -1")
	refused(world.save_file("user://no/such/folder"), ERR_FILE_CANT_OPEN, "folder")
	refused(EverdelveWorld.load_file("user://missing.evd"), null, "missing.evd")
	refused(EverdelveWorld.load(before.slice(0, -1)), null, "save")
	equal(Everdelve.last_error_code(), ERR_FILE_CORRUPT)
	equal(world.save(), before)
