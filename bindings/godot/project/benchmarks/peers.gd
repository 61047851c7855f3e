extends SceneTree
## Times Everdelve beside Godot's own classes.

const Peers := preload("../tests/peers.gd")
const ROUNDS: int = 9
const PATHS: int = 40

var _world: EverdelveWorld = EverdelveWorld.create(null, 1)


func _initialize() -> void:
	await process_frame
	for side: int in [16, 64]:
		_painting(Rect2i(0, 0, side, side))
	for side: int in [128, 512]:
		_paths(Rect2i(0, 0, side, side), Everdelve.MOVES_FOUR)
		_paths(Rect2i(0, 0, side, side), Everdelve.MOVES_EIGHT)
	quit()


## The best microseconds that one [param work] takes, where each call does it [param repeats] times.
func _time(work: Callable, repeats: int = 1, rounds: int = ROUNDS) -> float:
	var best: float = INF
	for round_number: int in rounds:
		var began: int = Time.get_ticks_usec()
		work.call()
		best = minf(best, float(Time.get_ticks_usec() - began) / repeats)
	return best


func _painting(area: Rect2i) -> void:
	var node: TileMapLayer = TileMapLayer.new()
	node.tile_set = Peers.terrain_tile_set()
	root.add_child(node)
	var layer: EverdelveLayer = EverdelveLayer.new()
	layer.layout = EverdelveLayer.Layout.TERRAIN
	var pictures: PackedInt32Array = layer.get_pictures(node.tile_set)
	var walls: Array[Vector2i] = Peers.walls(_world, area)
	var ours: Callable = func() -> void:
		node.tile_map_data = _world.read_tile_map_data(
			0, area, Everdelve.LAYER_WALLS, Everdelve.AUTOTILE_BLOB, pictures
		)
		node.update_internals()
	var godots: Callable = func() -> void:
		node.clear()
		node.set_cells_terrain_connect(walls, 0, 0)
		node.update_internals()
	_compare("paint %d" % area.size.x, _time(ours), "terrain_connect", _time(godots, 1, 3))
	node.free()


func _paths(area: Rect2i, moves: int) -> void:
	var astar: AStarGrid2D = Peers.grid(_world, area, moves == Everdelve.MOVES_EIGHT)
	var ends: Array[Vector2i] = _ends(area)
	var godots: Callable = func() -> void:
		for at: int in range(0, ends.size(), 2):
			astar.get_point_path(ends[at], ends[at + 1])
	var peer: float = _time(godots, PATHS, 2)
	if moves == Everdelve.MOVES_EIGHT:
		astar.jumping_enabled = true
		peer = minf(peer, _time(godots, PATHS, 1))
	var agent: EverdelveAgent = EverdelveAgent.new()
	agent.moves = moves
	for is_prepared: bool in [false, true]:
		agent.prepared = is_prepared
		var label: String = "path %d, %d moves" % [area.size.x, 4 << moves]
		var ours: float = _time(_find.bind(ends, agent), PATHS)
		_compare(label + (", prepared" if is_prepared else ""), ours, "AStarGrid2D", peer)


func _find(ends: Array[Vector2i], agent: EverdelveAgent) -> void:
	for at: int in range(0, ends.size(), 2):
		_world.find_path(0, ends[at], ends[at + 1], agent)


## Random starts and goals that are joined within the area.
func _ends(area: Rect2i) -> Array[Vector2i]:
	var regions: PackedInt32Array = _world.read_regions(0, area).regions
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var ends: Array[Vector2i] = []
	var side: int = area.size.x
	while ends.size() < 2 * PATHS:
		var start: Vector2i = Vector2i(random.randi() % side, random.randi() % side)
		var goal: Vector2i = Vector2i(random.randi() % side, random.randi() % side)
		var region: int = regions[start.y * side + start.x]
		if region and region == regions[goal.y * side + goal.x]:
			ends += [start, goal] as Array[Vector2i]
	return ends


func _compare(label: String, ours: float, peer: String, theirs: float) -> void:
	print("%-30s %10.2f us   %-16s %10.2f us   %7.2fx" % [label, ours, peer, theirs, theirs / ours])
