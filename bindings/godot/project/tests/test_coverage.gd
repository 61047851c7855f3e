extends "case.gd"
## The extension reaches everything in the C header.

const CLASSES: Dictionary = {
	"wfc_tileset_": "EverdelveWfcTileset",
	"wfc_rules_": "EverdelveWfcRules",
	"wfc_constraints_": "EverdelveWfcQuery",
	"wfc_endless_": "EverdelveWfcEndless",
	"config_": "EverdelveConfig",
	"world_": "EverdelveWorld",
	"": "Everdelve",
}
## The functions whose method has another name.
const RENAMED: Dictionary = {
	"config_create": "EverdelveConfig.from_toml",
	"config_[gs]et_(bool|int|float)": "EverdelveConfig.set_value",
	"read_parameters": "EverdelveConfig.read_parameters",
	"world_get_info": "EverdelveWorld.get_seed",
	"wfc_solve": "EverdelveWfcRules.solve",
	"wfc_endless_create": "EverdelveWfcRules.create_endless",
	"wfc_constraints_connect": "EverdelveWfcQuery.connect_walkable",
	"(check_)?version": "Everdelve.version_text",
}
## Godot's `new` and reference counting stand in for these.
const LIFETIME: String = ".*_(init|destroy)|wfc_(tileset|constraints)_create|alloc|free"


func test_each_function_has_a_method() -> void:
	var header: String = source("include/everdelve.h")
	var found: Array[RegExMatch] = RegEx.create_from_string("\\bevd_(\\w+)\\(").search_all(header)
	check(found.size() > 100, "the header has its functions")
	for function: RegExMatch in found:
		if not _is(function.get_string(1), LIFETIME):
			var method: PackedStringArray = _method_of(function.get_string(1)).split(".")
			check(ClassDB.class_has_method(method[0], method[1], true), ".".join(method))


func test_constants_keep_their_values() -> void:
	equal([Everdelve.TILE_ROOM_WALL, Everdelve.LAYER_OPAQUE, Everdelve.WFC_UP], [6, 259, 4])
	equal(Everdelve.COST_BLOCKED, 0xFFFFFFFF)
	check('version = "%s"' % Everdelve.version_text() in source("Cargo.toml"))


func _is(function: String, pattern: String) -> bool:
	return RegEx.create_from_string("^(%s)$" % pattern).search(function) != null


func _method_of(function: String) -> String:
	for pattern: String in RENAMED:
		if _is(function, pattern):
			return RENAMED[pattern]
	for prefix: String in CLASSES:
		if function.begins_with(prefix):
			return "%s.%s" % [CLASSES[prefix], function.trim_prefix(prefix)]
	return ""
