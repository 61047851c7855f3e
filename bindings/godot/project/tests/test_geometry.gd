extends "case.gd"

const Peers := preload("peers.gd")
const PILLAR: Rect2i = Rect2i(10, 10, 2, 3)
const AROUND: Rect2i = Rect2i(8, 8, 6, 7)


func test_a_terrain_layer_picks_what_godot_picks() -> void:
	var world: EverdelveWorld = world_of("")
	var area: Rect2i = Rect2i(-20, -20, 40, 40)
	var layer: EverdelveLayer = EverdelveLayer.new()
	layer.layout = EverdelveLayer.Layout.TERRAIN
	var ours: TileMapLayer = TileMapLayer.new()
	var godots: TileMapLayer = TileMapLayer.new()
	for node: TileMapLayer in [ours, godots]:
		node.tile_set = Peers.terrain_tile_set()
		add_child(node)
	ours.tile_map_data = world.read_tile_map_data(
		0, area, layer.get_layer(), layer.get_scheme(), layer.get_pictures(ours.tile_set)
	)
	godots.set_cells_terrain_connect(Peers.walls(world, area.grow(1)), 0, 0)
	check(ours.get_used_cells().size() > 100)
	for tile: Vector2i in tiles_of(area):
		equal(ours.get_cell_atlas_coords(tile - area.position), godots.get_cell_atlas_coords(tile))


func test_a_pillar_in_each_form() -> void:
	var world: EverdelveWorld = world_of('preset = "blank"')
	world.fill_tiles(0, PILLAR, Everdelve.TILE_WALL)
	var walls: int = Everdelve.LAYER_WALLS
	var sides: PackedByteArray = [6, 12, 7, 13, 3, 9]
	equal(world.read_autotiles(0, PILLAR, walls, Everdelve.AUTOTILE_SIDES), sides)
	equal(world.read_rectangles(0, AROUND, walls), PackedInt32Array([10, 10, 2, 3]))
	var traced: Dictionary = world.read_outlines(0, AROUND, walls, Everdelve.OUTLINES_CLOSED)
	var corners: PackedInt32Array = traced.corners
	equal(traced.outlines, PackedInt32Array([0, 4, 1]))
	check(PILLAR.end in Everdelve.unpack_points(corners))
	var above: Rect2i = Rect2i(10, 9, 1, 1)
	var kit: Dictionary = world.read_instances(0, above, Everdelve.PIECE_WALL)
	var expected: Dictionary = {
		"tiles": PackedInt32Array([10, 9]),
		"pieces": PackedByteArray([Everdelve.PIECE_WALL]),
		"turns": PackedByteArray([2]),
		"kinds": PackedByteArray([Everdelve.TILE_WALL]),
		"widths": PackedInt32Array([1]),
		"rooms": PackedInt64Array([0]),
	}
	equal(kit, expected)


func test_a_large_area_has_an_instance_for_each_floor() -> void:
	var world: EverdelveWorld = world_of("")
	var area: Rect2i = Rect2i(-70, -70, 141, 139)
	var floors: Array[Vector2i] = tiles_of(area).filter(
		func(tile: Vector2i) -> bool: return is_floor(world, 0, tile)
	)
	var pairs: PackedInt32Array = world.read_instances(0, area, Everdelve.PIECE_FLOOR).tiles
	var found: Array[Vector2i] = Everdelve.unpack_points(pairs)
	floors.sort()
	found.sort()
	check(found.size() > 5000)
	equal(found, floors)


func test_bad_layers_are_godot_errors() -> void:
	var world: EverdelveWorld = world_of("")
	var none: PackedByteArray = []
	var pictures: PackedInt32Array = EverdelveLayer.new().get_pictures(null)
	refused(world.read_autotiles(0, AROUND, 260, 0), none, "`layer` is 260")
	refused(world.read_autotiles(0, AROUND, 1, -1), none, "`scheme` is -1")
	refused(world.read_instances(0, AROUND, 64), {}, "`pieces` is 64")
	refused(
		world.read_tile_map_data(0, AROUND, 1, Everdelve.AUTOTILE_BLOB, pictures), none, "of 47"
	)
	refused(world.read_tile_map_data(0, Rect2i(0, 0, 40000, 1), 1, 0, pictures), none, "32768")
	pictures[1] = 70000
	refused(world.read_tile_map_data(0, AROUND, 1, 0, pictures), none, "70000")
