extends SceneTree
## Saves a picture of the demo: `godot -s tools/screenshot.gd -- FILE.png`.

const Demo := preload("../demo/demo.gd")
const CLICK: Vector2 = Vector2(1000, 200)


func _initialize() -> void:
	var scene: PackedScene = load("res://demo/demo.tscn")
	var demo: Demo = scene.instantiate()
	root.add_child(demo)
	await process_frame
	demo.map.flush()
	demo.player.set_physics_process(false)
	await RenderingServer.frame_post_draw
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.position = CLICK
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	root.push_input(click, true)
	await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
	quit()
