extends SceneTree
## Runs the demo far faster than a player walks, with digging and changes of level, and prints what
## its streaming took in each frame that had work.

const Demo := preload("../demo/demo.gd")
const FRAMES: int = 2400
const TILES_A_FRAME: Vector2 = Vector2(0.5, 0.2)
## An idle frame only moves the viewer.
const IDLE_MS: float = 0.1


func _initialize() -> void:
	var scene: PackedScene = load("res://demo/demo.tscn")
	var demo: Demo = scene.instantiate()
	root.add_child(demo)
	await process_frame
	demo.player.set_physics_process(false)
	# Software rendering would take all the time. The layers still record their drawing.
	RenderingServer.render_loop_enabled = false
	var times: Array[float] = []
	var unpainted: int = 0
	for frame: int in FRAMES:
		demo.player.position += TILES_A_FRAME * demo.map.get_tile_size()
		if frame % 20 == 0:
			demo.map.world.set_tile(demo.map.level, demo.player_tile(), Everdelve.TILE_FLOOR)
		if frame % 600 == 599:
			demo.map.level += 1
		await process_frame
		unpainted += int(not demo.map.get_block(demo.player_tile()))
		if demo.map.frame_time > IDLE_MS:
			times.append(demo.map.frame_time)
	times.sort()
	var over: int = times.size() - times.bsearch(demo.map.budget, false)
	print("streaming: %d of %d frames had work, %d over budget" % [times.size(), FRAMES, over])
	var shares: Array = [times[times.size() >> 1], times[int(times.size() * 0.99)], times[-1]]
	print("median %.2f ms, 99th percentile %.2f ms, worst %.2f ms" % shares)
	print("%d frames began with the player's block unpainted" % unpainted)
	quit()
