extends SceneTree
## Checks the preview in the real editor: `godot --headless --editor -s tests/editor.gd`.

var _failures: int = 0


func _initialize() -> void:
	await _frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	await _frames(10)
	EditorInterface.open_scene_from_path("res://demo/game.tscn")
	await _frames(60)
	var scene: Node = EditorInterface.get_edited_scene_root()
	var map: EverdelveMap = scene.get_node("Map")
	await _frames(200)
	_check(map.get_block(map.world.get_start(0)) != null, "the preview is painted")
	_check(map.find_child("Camp", true, false) != null, "a drawn room is in the preview")
	var packed: PackedScene = PackedScene.new()
	packed.pack(scene)
	_check(packed.get_state().get_node_count() < 40, "the preview is not saved with the scene")

	map.rooms = []
	map.config = EverdelveConfig.new()
	EditorInterface.inspect_object(map.config)
	await _frames(5)
	var edited: Array[StringName] = []
	for editor: EditorProperty in EditorInterface.get_inspector().find_children(
		"*", "EditorProperty", true, false
	):
		edited.append(editor.get_edited_property())
	_check(&"preset" in edited and &"spawns" in edited, "the inspector shows the keys")
	map.config.set("preset", "cave")
	_check(not map.world.is_endless(), "the preview follows the config")
	map.config.set("rooms/min_size", 200)
	map.config.set("preset", "rooms")
	await _frames(5)
	_check(map._get_configuration_warnings().size() == 1, "a fault is a warning on the node")

	map.style = EverdelveStyle.new()
	map.style.tile_set = TileSet.new()
	var changes: Array[bool] = []
	map.style.changed.connect(changes.append.bind(true))
	map.style.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	_check(not changes.is_empty(), "the map hears of an edit to its tile set")

	EditorInterface.open_scene_from_path("res://demo/tower.tscn")
	await _frames(60)
	var meshes: Array[Node] = EditorInterface.get_edited_scene_root().find_children(
		"*", "MultiMeshInstance3D", true, false
	)
	_check(not meshes.is_empty(), "the 3D preview is built")
	quit(_failures)


func _check(holds: bool, what: String) -> void:
	print("%s: %s" % ["ok" if holds else "FAILED", what])
	_failures += int(not holds)


func _frames(count: int) -> void:
	for frame: int in count:
		await process_frame
