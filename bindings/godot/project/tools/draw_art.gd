extends SceneTree
## Draws the add-on's tiles and the demo's sprites: `godot --headless -s tools/draw_art.gd`.

const SIDE: int = 16
const NORTH: int = 1
const EAST: int = 2
const SOUTH: int = 4
const WEST: int = 8
const CLEAR: Color = Color(0, 0, 0, 0)
const SHADOW: Color = Color("0d0a18")
const DEEP_ROCK: Color = Color("171421")
const PALETTE: Dictionary = {
	"k": "14101e",
	"d": "3a3448",
	"g": "6f6880",
	"s": "b9b4c4",
	"w": "f4f0e6",
	"r": "c8433c",
	"R": "872b37",
	"f": "f2b98a",
	"y": "ffd45a",
	"o": "d98a2b",
	"b": "8a5a36",
	"B": "573723",
	"c": "6fe3d4",
	"C": "2c9aa3",
}
## The delver, stairs up, stairs down, a gem, mushrooms and a barrel, 12 pixels square.
const SPRITES: Array[String] = [
	"...kkkkkk... kkkkkkkkkkkk kkkkkkkkkkkk ............ ............ ...kkkkkk...",
	"..koyyywwk.. kwwwwwwwwwwk kssssssssssk ............ ...kkkk..... ..kbboobbk..",
	".kooyyywwyk. kggggggggggk kggggggggggk ....kkkk.... ..kcwcck.... .kbBBBBBBbk.",
	".kkkkkkkkkk. kdwwwwwwwwdk kkggggggggkk ...kwyyok... .kcccwcCk... .kbbboobbbk.",
	"..kffkffkk.. kdggggggggdk kkddddddddkk ..kwyyyyok.. .kCCCCCCk... .kggssssggk.",
	"..kffffffk.. kdssssssssdk kkkggggggkkk ..kyyyyook.. ..kkwskk.kk. .kBbBbbBbBk.",
	".kRrrrrrrRk. kdggggggggdk kkkddddddkkk ...kyyook... ...kwsk.kcck .kBbBobBbBk.",
	"kfRrrrrrrRfk kssssssssssk kkkkddddkkkk ....kyok.... ...kwskkcwCk .kBbBbbBbBk.",
	".kkBByyBBkk. kddddddddddk kkkkkkkkkkkk .....kk..... ...kwsk.ksk. .kggssssggk.",
	"..kRrrrrRk.. kssssssssssk kkkkkddkkkkk ............ ....kk..ksk. .kBBBbbBBBk.",
	"..kBBkkBBk.. kddddddddddk kkkkkkkkkkkk ............ .........k.. ..kBBBBBBk..",
	"...kk..kk... kkkkkkkkkkkk kkkkkkkkkkkk ............ ............ ...kkkkkk...",
]

var _atlas: Image = Image.create_empty(16 * SIDE, 12 * SIDE, false, Image.FORMAT_RGBA8)


func _init() -> void:
	for variant: int in 16:
		_draw_tile(variant, _earth.bind(variant))
	for variant: int in 8:
		_draw_tile(16 + variant, _cobbles.bind(variant))
	_draw_tile(24, _threshold)
	for index: int in 48:
		_draw_tile(32 + index, _rock.bind(index & 15, index >> 4))
	for index: int in 64:
		_draw_tile(80 + index, _flagstones.bind(index & 15, index >> 4))
	var masks: PackedByteArray = Everdelve.read_blob_masks()
	for index: int in masks.size():
		_draw_tile(144 + index, _masonry.bind(masks[index]))
	_atlas.save_png("res://../addon/dungeon/tiles.png")

	var sprites: Image = Image.create_empty(6 * 13, 12, false, Image.FORMAT_RGBA8)
	for y: int in SPRITES.size():
		for x: int in SPRITES[y].length():
			var code: String = PALETTE.get(SPRITES[y][x], "00000000")
			sprites.set_pixel(x, y, Color(code))
	sprites.save_png("res://demo/sprites.png")
	quit()


func _draw_tile(number: int, colour_at: Callable) -> void:
	for y: int in SIDE:
		for x: int in SIDE:
			var colour: Color = colour_at.call(x, y)
			_atlas.set_pixel((number & 15) * SIDE + x, (number >> 4) * SIDE + y, colour)


## From 0 to 1, by position.
func _noise(x: int, y: int, salt: int) -> float:
	return ("%d %d %d" % [x, y, salt]).md5_buffer()[0] / 256.0


func _earth(x: int, y: int, variant: int) -> Color:
	var base: Color = Color("5d5148")
	var pebble: Vector2i = Vector2i(3 + variant * 5 % 9, 3 + variant * 7 % 9)
	var offset: Vector2i = Vector2i(x, y) - pebble
	if variant < 3 and offset.x in [0, 1] and offset.y in [0, 1]:
		return Color("857868") if offset.y == 0 else Color("443a38")
	if variant in [3, 4] and offset.length() < 3.5 and _noise(x, y, variant) < 0.4:
		return Color("5f7448") if _noise(x, y, 99) < 0.6 else Color("7c9152")
	var grain: float = _noise(x >> 1, y, variant)
	return base.darkened(0.08) if grain < 0.1 else base.lightened(0.04) if grain > 0.92 else base


func _cobbles(x: int, y: int, variant: int) -> Color:
	var shifted: int = (x + (y & 4)) & 15
	var stone: float = _noise(shifted >> 3, y >> 2, variant)
	if stone < 0.15 or shifted & 7 == 7 or y & 3 == 3:
		return Color("52473f")
	return Color("766a5e").darkened(stone * 0.18).lightened(0.06 * int(y & 3 == 0))


func _threshold(x: int, y: int) -> Color:
	if y & 3 == 3:
		return Color("573723")
	var is_nail: bool = y & 3 == 1 and x in [1, 14]
	return Color("3a3448") if is_nail else Color("9a683c").darkened(_noise(x >> 3, y, 7) * 0.15)


## Over a half inside the rock of a dual-grid tile, whose corners are the bits of [param corners].
func _rockiness(x: int, y: int, corners: int) -> float:
	var across: float = smoothstep(0.0, SIDE, x + 0.5)
	var down: float = smoothstep(0.0, SIDE, y + 0.5)
	var top: float = lerpf(corners >> 3 & 1, corners & 1, across)
	var bottom: float = lerpf(corners >> 2 & 1, corners >> 1 & 1, across)
	var share: float = lerpf(top, bottom, down)
	var ripple: float = sin(x * TAU / 8 + 1) * 0.5 + sin(y * TAU / 8) * 0.5
	return share + ripple * share * (1 - share) * 0.35


func _rock(x: int, y: int, corners: int, variant: int) -> Color:
	var here: float = _rockiness(x, y, corners)
	if here <= 0.5:
		var shade: float = maxf(here, _rockiness(x, y - 2, corners))
		return Color(SHADOW, snappedf(minf(shade, 0.5), 0.17)) if shade > 0.1 else CLEAR
	for drop: int in range(1, 6):
		if _rockiness(x, y + drop, corners) <= 0.5:
			var streak: float = _noise(x >> 1, drop >> 2, variant) * 0.3
			return Color("4d4463").darkened(streak + (5 - drop) * 0.08)
	var inset: float = minf(here, _rockiness(x, y + 5, corners))
	if inset < 0.62:
		return Color("857ba0")
	var grain: float = _noise(x, y, variant)
	if inset + grain * 0.12 < 0.92:
		return Color("463e5c") if inset < 0.75 else Color("2c263d")
	return DEEP_ROCK.lightened(0.04) if _noise(x >> 1, y, variant) < 0.03 else DEEP_ROCK


func _flagstones(x: int, y: int, sides: int, variant: int) -> Color:
	var colour: Color = Color("5d7283").darkened(_noise(x >> 3, y >> 3, variant) * 0.14)
	if x & 7 == 7 or y & 7 == 7 or (variant == 3 and x < 6 and y == 9 + (x * 3 >> 2)):
		colour = Color("46566a")
	elif y & 7 == 0:
		colour = colour.lightened(0.06)
	var shade: float = 0.0
	if not sides & NORTH and y < 4:
		shade = 0.45 if y < 2 else 0.22
	if (not sides & WEST and x < 2) or (not sides & EAST and x > 14):
		shade = maxf(shade, 0.25)
	return colour.lerp(SHADOW, shade)


func _masonry(x: int, y: int, mask: int) -> Color:
	const FACE: int = 9
	if not mask & SOUTH and y >= FACE:
		var course: int = (y - FACE) >> 2
		var along: int = (x + course * 4) & 15
		if (y - FACE) & 3 == 3 or along & 7 == 7:
			return Color("3b2c38")
		return Color("80605a").darkened(_noise(along >> 3, course, 1) * 0.15 + course * 0.15)
	var is_edge: bool = (
		(y == 0 and not mask & NORTH)
		or (y == FACE - 1 and not mask & SOUTH)
		or (x == 0 and (not mask & WEST or (y >= FACE - 1 and not mask & 64)))
		or (x == SIDE - 1 and (not mask & EAST or (y >= FACE - 1 and not mask & 32)))
	)
	if is_edge:
		return Color("d2b99c")
	var is_joint: bool = y & 7 == 0 or (x + (y & 8)) & 15 == 11
	return Color("8c7568") if is_joint else Color("a8917c").darkened(_noise(x >> 1, y, 2) * 0.06)
