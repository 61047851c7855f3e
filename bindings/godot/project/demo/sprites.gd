@tool
extends RefCounted
## The sprite sheet, which tools/draw_sprites.gd draws.

const SHEET: Texture2D = preload("sprites.png")
## The pixels of a sprite's side, and of a tile's.
const SIDE: int = 16
const NAMES: String = """
hero entrance exit item key chest keeper altar rat bat goblin skeleton ogre wraith
boss torch banner brazier table barrel cobweb mushroom trap portal heart vigour
power haste spread
"""

static var _order: PackedStringArray = NAMES.replace("\n", " ").split(" ", false)


## The part of the sheet that holds a sprite.
static func region(title: String) -> Rect2:
	return Rect2(_order.find(title) * SIDE, 0, SIDE, SIDE)
