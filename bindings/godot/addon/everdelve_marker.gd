@tool
class_name EverdelveMarker
extends Marker2D
## An object that stands on the tile under this node, in an [EverdelveRoom].

## The name of an object kind: a built-in one such as `item`, `entrance` or `exit`, or one that the
## config declares in `spawns`.
@export var kind: String = "item"
## The way that it looks, which turns with the room. `auto` is towards a walkable tile.
@export_enum("auto", "north", "east", "south", "west") var facing: String = "auto"
