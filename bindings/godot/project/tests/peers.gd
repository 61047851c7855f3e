extends RefCounted
## Godot's own autotiling and pathfinding, as oracles and as benchmarks.


## A tile set whose terrain 0 has the 47 blob tiles, in a shuffled order.
static func terrain_tile_set() -> TileSet:
	var tile_set: TileSet = TileSet.new()
	tile_set.add_terrain_set()
	tile_set.add_terrain(0)
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = load("res://addons/everdelve/dungeon/tiles.png")
	tile_set.add_source(atlas, 0)
	var masks: PackedByteArray = Everdelve.read_blob_masks()
	for index: int in masks.size():
		var number: int = index * 5 % masks.size()
		var cell: Vector2i = Vector2i(number & 7, number >> 3)
		atlas.create_tile(cell)
		var data: TileData = atlas.get_tile_data(cell, 0)
		data.terrain_set = 0
		data.terrain = 0
		for bit: int in 8:
			if masks[index] & 1 << bit:
				data.set_terrain_peering_bit(EverdelveLayer.NEIGHBOURS[bit], 0)
	return tile_set


## The wall tiles of an area.
static func walls(world: EverdelveWorld, area: Rect2i) -> Array[Vector2i]:
	var tiles: PackedByteArray = world.read_tiles(0, area)
	var found: Array[Vector2i] = []
	for y: int in area.size.y:
		for x: int in area.size.x:
			if tiles[y * area.size.x + x] in [Everdelve.TILE_WALL, Everdelve.TILE_ROOM_WALL]:
				found.append(area.position + Vector2i(x, y))
	return found


static func grid(world: EverdelveWorld, area: Rect2i, has_diagonals: bool) -> AStarGrid2D:
	var astar: AStarGrid2D = AStarGrid2D.new()
	astar.region = area
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	if has_diagonals:
		astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	astar.default_estimate_heuristic = astar.default_compute_heuristic
	astar.update()
	for tile: Vector2i in walls(world, area):
		astar.set_point_solid(tile)
	return astar


static func length_of(path: Array[Vector2i]) -> float:
	var length: float = 0.0
	for index: int in range(1, path.size()):
		length += path[index].distance_to(path[index - 1])
	return length
