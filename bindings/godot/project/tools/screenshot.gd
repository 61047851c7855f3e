extends SceneTree
## Saves pictures of the demo as the bot plays it, and of the 3D scene:
## `godot --fixed-fps 60 -s tools/screenshot.gd -- FOLDER SEED`.

const Bot := preload("../tests/bot.gd")
const Game := preload("../demo/game.gd")

var _game: Game


func _initialize() -> void:
	_game = (load("res://demo/game.tscn") as PackedScene).instantiate()
	_game.save_path = "user://screenshot.evd"
	root.add_child(_game)
	RenderingServer.render_loop_enabled = false
	await _shoot("title", func() -> bool: return true, 60)
	_game.controls = Bot.new(_game)
	_game.begin(int(OS.get_cmdline_user_args()[1]))
	await _shoot("realm", _game.is_in_realm, 330)
	await _shoot("shop", _is_in.bind("shop"), 12)
	await _shoot("fight", func() -> bool: return _game.map.level == 3 and _game.doors.fight, 70)
	await _shoot("demo", func() -> bool: return _game.horde.awake.size() > 100, 80)
	_game.free()
	_game = null
	root.add_child((load("res://demo/tower.tscn") as PackedScene).instantiate())
	await _shoot("3d", func() -> bool: return true, 400)
	quit()


func _is_in(role: String) -> bool:
	var map: EverdelveMap = _game.map
	var room: int = map.world.get_room_id_at(map.level, _game.player.tile)
	return room and map.world.get_room_info(map.level, room).role == role


## Waits until [param is_time] gives true, and then for some more frames.
func _shoot(title: String, is_time: Callable, frames: int) -> void:
	while not is_time.call():
		_game.hero.health = maxi(_game.hero.health, 4)
		await process_frame
	for frame: int in frames:
		await process_frame
	RenderingServer.render_loop_enabled = true
	for frame: int in 2:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	var path: String = OS.get_cmdline_user_args()[0].path_join("godot-%s.png" % title)
	root.get_texture().get_image().save_png(path)
