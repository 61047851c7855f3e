extends SceneTree
## Crosses the endless preset far faster than a player walks, with digging and changes of level, and
## prints what a map's streaming took in each frame that had work.

const FRAMES: int = 2400
const TILES_A_FRAME: Vector2 = Vector2(0.5, 0.2)
## An idle frame only moves the viewer.
const IDLE_MS: float = 0.1


func _initialize() -> void:
	var map: EverdelveMap = EverdelveMap.new()
	map.target = Node2D.new()
	map.add_child(map.target)
	root.add_child(map)
	await process_frame
	# Software rendering would take all the time. The layers still record their drawing.
	RenderingServer.render_loop_enabled = false
	var times: Array[float] = []
	var unpainted: int = 0
	for frame: int in FRAMES:
		map.target.position += TILES_A_FRAME * map.get_tile_size()
		if frame % 20 == 0:
			map.world.set_tile(
				map.level, map.local_to_tile(map.target.position), Everdelve.TILE_FLOOR
			)
		if frame % 600 == 599:
			map.level += 1
		await process_frame
		unpainted += int(not map.get_block(map.local_to_tile(map.target.position)))
		if map.frame_time > IDLE_MS:
			times.append(map.frame_time)
	times.sort()
	var over: int = times.size() - times.bsearch(map.budget, false)
	print("streaming: %d of %d frames had work, %d over budget" % [times.size(), FRAMES, over])
	var shares: Array = [times[times.size() >> 1], times[int(times.size() * 0.99)], times[-1]]
	print("median %.2f ms, 99th percentile %.2f ms, worst %.2f ms" % shares)
	print("%d frames began with the player's block unpainted" % unpainted)
	quit()
