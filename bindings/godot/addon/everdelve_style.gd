@tool
class_name EverdelveStyle
extends Resource
## How an [EverdelveMap] looks: a tile set, and the layers that are drawn from it.

## The pictures. Its tile size is the map's.
@export var tile_set: TileSet:
	set(value):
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
