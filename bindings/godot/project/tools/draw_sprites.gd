extends SceneTree
## Draws the demo's sprites from sprites.txt: `godot --headless -s tools/draw_sprites.gd`.
##
## Each is a name and rows of colours. A `*` after the name says that the rows are its left half.

const SIDE: int = 16
const OUTLINE: Color = Color("14101e")
const PALETTE: Dictionary = {
	"k": "14101e",
	"d": "3a3448",
	"g": "6f6880",
	"s": "b9b4c4",
	"w": "f4f0e6",
	"r": "d8483f",
	"R": "872b37",
	"f": "f2b98a",
	"y": "ffd45a",
	"o": "d98a2b",
	"b": "8a5a36",
	"B": "573723",
	"c": "6fe3d4",
	"C": "2c9aa3",
	"e": "7fbf4d",
	"E": "47793a",
	"p": "a86ee0",
	"P": "5f3a99",
}
const NEIGHBOURS: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]


func _init() -> void:
	var entries: PackedStringArray = FileAccess.get_file_as_string("res://tools/sprites.txt").split(
		"\n\n"
	)
	var sheet: Image = Image.create_empty(SIDE * entries.size(), SIDE, false, Image.FORMAT_RGBA8)
	for index: int in entries.size():
		var lines: PackedStringArray = entries[index].split("\n", false)
		var pixels: Dictionary = _pixels(lines.slice(1), lines[0].ends_with("*"))
		var corner: Vector2i = Vector2i(index * SIDE, 0)
		for at: Vector2i in pixels if lines[0] != "cobweb" else {}:
			for step: Vector2i in NEIGHBOURS:
				sheet.set_pixelv(corner + at + step, OUTLINE)
		for at: Vector2i in pixels:
			sheet.set_pixelv(corner + at, pixels[at])
	sheet.save_png("res://demo/sprites.png")
	quit()


## The colours by position, centred and standing on the bottom of the sprite.
func _pixels(rows: PackedStringArray, is_half: bool) -> Dictionary:
	var pixels: Dictionary = {}
	for y: int in rows.size():
		var row: String = rows[y] + rows[y].reverse() if is_half else rows[y]
		var corner: Vector2i = Vector2i((SIDE - row.length()) >> 1, SIDE - 1 - rows.size())
		for x: int in row.length():
			if row[x] in PALETTE:
				pixels[corner + Vector2i(x, y)] = Color(PALETTE[row[x]] as String)
	return pixels
