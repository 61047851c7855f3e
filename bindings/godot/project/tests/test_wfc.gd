extends "case.gd"

const XML: String = """<set><tiles><tile name="a" symmetry="X"/></tiles>
<neighbors><neighbor left="a" right="a"/></neighbors></set>"""


func test_rules_describe_a_tileset() -> void:
	var rules: EverdelveWfcRules = _chessboard()
	equal(
		rules.get_info(), {"tile_count": 2, "variant_count": 2, "dimensions": 2, "pattern_size": 0}
	)
	equal([rules.get_tile_name(1), rules.read_variants()[1].weight], ["white", 2.5])
	equal(rules.read_neighbours(0, Everdelve.NORTH), rules.find_ids("white"))
	equal(EverdelveWfcRules.from_xml(XML).get_tile_name(0), "a")


func test_each_constraint_holds() -> void:
	var query: EverdelveWfcQuery = EverdelveWfcQuery.new()
	query.size = Vector3i(3, 2, 1)
	query.fix(Vector3i.ZERO, 1)
	equal(_chessboard().solve(query).tiles, PackedInt32Array([1, 0, 1, 0, 1, 0]))
	query.wrap_x = true
	var wrapped: Dictionary = _chessboard().solve(query)
	check(wrapped.outcome == Everdelve.IMPOSSIBLE and wrapped.reason and not wrapped.tiles)

	var free: EverdelveWfcRules = EverdelveWfcRules.from_sample([0, 1, 2, 3], 2, 1)
	query = EverdelveWfcQuery.new()
	query.size = Vector3i(5, 3, 1)
	query.border(Everdelve.WFC_AROUND, [0])
	query.allow(Vector3i(1, 1, 0), Vector3i.ONE, [1])
	query.forbid(Vector3i(2, 1, 0), Vector3i.ONE, [0, 1, 3])
	query.count([3], 1)
	equal(free.solve(query).tiles, PackedInt32Array([0, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 0]))
	query.set_walkable(1, Everdelve.WFC_AROUND)
	query.set_walkable(3, Everdelve.WFC_AROUND)
	query.connect_walkable()
	equal(free.solve(query).outcome, Everdelve.IMPOSSIBLE)


func test_an_endless_plane_agrees_with_itself() -> void:
	var rules: EverdelveWfcRules = EverdelveWfcRules.from_text("..#.\r\n....\r\n#...\r\n", 2)
	var plane: EverdelveWfcEndless = rules.create_endless(EverdelveWfcQuery.new()).endless
	var row: PackedInt32Array = plane.read_tiles(Rect2i(-50, 7, 100, 1))
	equal(row.count(ord(".")) + row.count(ord("#")), 100)
	equal(plane.read_tiles(Rect2i(0, 7, 50, 1)), row.slice(50))


func test_bad_rules_are_godot_errors() -> void:
	var tileset: EverdelveWfcTileset = EverdelveWfcTileset.new()
	refused(tileset.add_tile("a", "Q") != OK, true, "Q")
	refused(tileset.set_socket("a", 6, "x"), ERR_INVALID_PARAMETER, "`side` is 6")
	refused(EverdelveWfcRules.from_xml(XML, "none"), null, "none")
	refused(EverdelveWfcRules.from_tileset(null), null, "`tileset` is null")
	refused(EverdelveWfcRules.from_sample([70000], 1), null, "70000")
	refused(EverdelveWfcQuery.new().fix(Vector3i.LEFT, 0), ERR_INVALID_PARAMETER, "`cell` is -1")
	refused(_chessboard().solve(null), {}, "`query` is null")


func _chessboard() -> EverdelveWfcRules:
	var tileset: EverdelveWfcTileset = EverdelveWfcTileset.new()
	tileset.add_tile("black", "X")
	tileset.add_tile("white", "X", 2.5)
	tileset.allow("black", Everdelve.EAST, "white")
	tileset.set_walkable("white", Everdelve.WFC_AROUND)
	return EverdelveWfcRules.from_tileset(tileset)
