@tool
class_name EverdelveStyle
extends Resource
## How an [EverdelveMap] looks: a tile set, and the layers that are drawn from it.

## The pictures. Its tile size is the map's, and its tile shape must be square.
@export var tile_set: TileSet:
	set(value):
		# Not in a game: a tile set also signals just after it loads, which would undo a flush.
		if Engine.is_editor_hint():
			if tile_set:
				tile_set.changed.disconnect(emit_changed)
			if value:
				value.changed.connect(emit_changed)
		tile_set = value
		emit_changed()
## One entry for each TileMapLayer.
@export var layers: Array[EverdelveLayer] = []:
	set(value):
		layers = value
		for layer: EverdelveLayer in layers:
			if layer and not layer.changed.is_connected(emit_changed):
				layer.changed.connect(emit_changed)
		emit_changed()
## The colours of the kinds that the OTHER_* layers draw, by name. Each of the rest gets a hue.
@export var kind_colors: Dictionary = {}:
	set(value):
		kind_colors = value
		emit_changed()
