@tool
extends RefCounted
## Warns of the names in a map's settings that match nothing, and so would be ignored.


static func check_kinds(
	world: EverdelveWorld, object_scenes: Dictionary, kind_layers: Dictionary
) -> void:
	_check_keys("object_scenes", object_scenes, world.read_object_kinds())
	_check_keys("kind_layers", kind_layers, world.read_tile_kinds())


static func check_rooms(config: EverdelveConfig, names: Array) -> void:
	var templates: Array = config.get_value("templates")
	for room: String in names:
		if not templates.any(func(template: Dictionary) -> bool: return template.name == room):
			push_warning(
				"Everdelve: the room `%s` has no Tiles, and no template has its name" % room
			)


static func _check_keys(property: String, by_kind: Dictionary, kinds: Array[Dictionary]) -> void:
	var unknown: Dictionary = by_kind.duplicate()
	for kind: Dictionary in kinds:
		unknown.erase(kind.name)
		unknown.erase(kind.kind)
	for key: Variant in unknown:
		push_warning("Everdelve: %s has `%s`, which is no kind of the config" % [property, key])
