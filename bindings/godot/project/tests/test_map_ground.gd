extends "case.gd"
## The map's physics layers, navigation regions, default style and fog, and maps that share a world.

const PIT: int = 16
const OPEN: String = """
preset = "blank"
tiles = [
  { kind = 16, name = "pit", look = "floor" },
  { kind = 17, name = "ice", walkable = true },
  { kind = 18, name = "tar", walkable = true },
  { kind = 19, name = "ore" },
  { kind = 20, name = "acid", look = "floor" },
]
"""

var _map: EverdelveMap = EverdelveMap.new()
var _world: EverdelveWorld = world_of(OPEN)


func _ready() -> void:
	_map.world = _world
	_map.place_target = false
	_map.target = Node2D.new()
	_map.add_child(_map.target)
	add_child(_map)


func test_a_pit_stops_feet_and_not_bullets() -> void:
	_map.kind_layers = {"pit": 0b10, 17: 0b100}
	_world.write_tiles(0, Rect2i(4, 4, 4, 1), [PIT, Everdelve.TILE_WALL, 17, 18])
	await _settle()
	equal([4, 5, 6, 7].map(_layers_at), [0b10, 0b1, 0b100, 0])
	_world.set_tile(0, Vector2i(4, 4), Everdelve.TILE_FLOOR)
	_world.set_tile(0, Vector2i(7, 4), PIT)
	await _settle()
	equal([4, 5, 6, 7].map(_layers_at), [0, 0b1, 0b100, 0b10])
	_map.level = 1
	equal([4, 5, 6, 7].map(_layers_at), [0, 0, 0, 0])


func test_godots_navigation_follows_edits() -> void:
	_map.navigation_layers = 1
	var from: Vector2 = _map.tile_to_local(Vector2i(5, 5))
	var to: Vector2 = _map.tile_to_local(Vector2i(40, 5))
	equal((await _route(from, to))[-1], to)
	_world.fill_tiles(0, Rect2i(16, 0, 1, 50), Everdelve.TILE_WALL)
	equal((await _route(from, to))[-1].x, (16 - _map.navigation_radius) * 16)
	_world.set_tile(0, Vector2i(16, 31), Everdelve.TILE_FLOOR)
	var route: PackedVector2Array = await _route(from, to)
	equal(route[-1], to)
	check(Vector2i(15, 31) in Array(route).map(_map.local_to_tile), "it takes the gap")


func test_the_default_style_tells_every_kind_apart() -> void:
	for toml: String in [OPEN, 'preset = "quest"\ngenerator = "blank"']:
		_map.world = world_of(toml)
		var looks: Dictionary = {}
		for kind: Dictionary in _map.world.read_tile_kinds().slice(1):
			_map.world.fill_tiles(0, Rect2i(4, 4, 3, 3), kind.kind)
			_map.flush()
			(looks.get_or_add(_look_at(Vector2i(5, 5)), []) as Array).append(kind.name)
		for names: Array in looks.values():
			check(
				names.size() == 1 or names in [["room_wall", "secret_door"], ["room", "clutter"]],
				str(names)
			)


func test_two_maps_show_one_world() -> void:
	var endless: EverdelveWorld = world_of("")
	var far: Vector2i = Vector2i(1000, 0)
	var second: EverdelveMap = EverdelveMap.new()
	for map: EverdelveMap in [_map, second]:
		map.view_radius = 4
		map.world = endless
	_map.flush()
	add_child(second)
	second.other_targets = [Node2D.new()]
	second.add_child(second.other_targets[0])
	second.other_targets[0].position = second.tile_to_local(far)
	second.flush()
	check(second.get_block(far) != null and second.get_block(Vector2i.ZERO) != null)

	var changes: Array[Rect2i] = []
	for map: EverdelveMap in [_map, second]:
		map.chunk_changed.connect(func(area: Rect2i, _bits: int) -> void: changes.append(area))
	endless.set_tile(0, Vector2i(5, 5), Everdelve.TILE_DOOR)
	second.flush()
	equal(changes, [Rect2i(0, 0, 64, 64), Rect2i(0, 0, 64, 64)])
	second.level = 3
	second.flush()
	_map.flush()
	check(second.get_block(far) != null and _map.get_block(far) == null)
	second.free()
	_map.flush()
	check(_map.get_block(Vector2i.ZERO) != null)


func test_fog_shows_what_is_seen_and_remembers_it() -> void:
	var fog: EverdelveFog = EverdelveFog.new()
	_map.add_child(fog)
	_world.fill_tiles(0, Rect2i(60, 10, 1, 20), Everdelve.TILE_WALL)
	var eye: Vector2i = Vector2i(63, 20)
	_map.target.position = _map.tile_to_local(eye)
	await _settle()
	for tile: Vector2i in tiles_of(Rect2i(55, 12, 17, 17)):
		var is_seen: bool = _world.get_line_of_sight(0, eye, tile)
		equal([fog.is_in_sight(tile), fog.is_explored(tile)], [is_seen, is_seen], str(tile))
	_world.set_tile(0, Vector2i(60, 20), Everdelve.TILE_FLOOR)
	await _settle()
	check(fog.is_in_sight(Vector2i(56, 20)), "it follows an edit")
	_map.target.position = _map.tile_to_local(Vector2i(5, 5))
	await _settle()
	var saved: PackedByteArray = fog.save_memory()
	fog.memory = {}
	check(not fog.is_explored(eye))
	fog.load_memory(saved)
	equal([fog.is_in_sight(eye), fog.is_explored(eye)], [false, true])
	_map.level = 1
	check(not fog.is_explored(eye))


func test_a_level_is_prepared_on_another_thread() -> void:
	_map.world = world_of('preset = "quest"')
	_map.flush()
	var before: int = _map.world.save().size()
	var world: EverdelveWorld = _map.world
	_map.prepare_level(1)
	_map.prepare_level(99)
	_map.free()
	check(world.save().size() > before, "the world holds the level")


func _settle() -> void:
	_map.flush()
	for frame: int in 3:
		await get_tree().physics_frame


## Godot joins regions on another thread, so this waits until its map stops changing.
func _route(from: Vector2, to: Vector2) -> PackedVector2Array:
	var navigation: RID = _map.get_world_2d().navigation_map
	await _settle()
	var quiet_frames: int = 0
	while quiet_frames < 20:
		var before: int = NavigationServer2D.map_get_iteration_id(navigation)
		OS.delay_msec(10)
		await get_tree().physics_frame
		var is_same: bool = before == NavigationServer2D.map_get_iteration_id(navigation)
		quiet_frames = quiet_frames + 1 if is_same else 0
	return NavigationServer2D.map_get_path(navigation, from, to, true)


func _layers_at(x: int) -> int:
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = _map.tile_to_local(Vector2i(x, 4))
	var layers: int = 0
	for hit: Dictionary in _map.get_world_2d().direct_space_state.intersect_point(query):
		layers |= (hit.collider as StaticBody2D).collision_layer
	return layers


## The picture and the tint of the topmost layer at a tile of the first block.
func _look_at(tile: Vector2i) -> Array:
	var top: TileMapLayer = null
	for layer: TileMapLayer in _map.get_block(tile).get_children():
		if layer.get_cell_source_id(tile) == 0 and (not top or layer.z_index >= top.z_index):
			top = layer
	var data: TileData = top.get_cell_tile_data(tile)
	var kind: String = data.get_custom_data("kind")
	return [kind if kind else str(top.get_cell_atlas_coords(tile)), top.self_modulate]
