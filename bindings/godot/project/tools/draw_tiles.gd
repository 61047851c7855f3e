extends SceneTree
## Draws the add-on's tiles, and writes its tile set: `godot --headless -s tools/draw_tiles.gd`.

const SIDE: int = 16
const NORTH: int = 1
const EAST: int = 2
const SOUTH: int = 4
const WEST: int = 8
const CLEAR: Color = Color(0, 0, 0, 0)
const SHADOW: Color = Color("0d0a18")
const DEEP_ROCK: Color = Color("171421")
const TILE_SET: String = """[gd_resource type="TileSet" format=3]

[ext_resource type="Texture2D" path="tiles.png" id="tiles"]

[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("tiles")
%s
[resource]
custom_data_layer_0/name = "kind"
custom_data_layer_0/type = 4
sources/0 = SubResource("atlas")
"""

var _atlas: Image = Image.create_empty(16 * SIDE, 22 * SIDE, false, Image.FORMAT_RGBA8)
## The tile set's lines for the tiles drawn so far.
var _entries: String = ""


func _init() -> void:
	for variant: int in 16:
		_draw_tile(variant, _earth.bind(variant), "floor")
	for variant: int in 8:
		_draw_tile(16 + variant, _cobbles.bind(variant), "corridor")
	_draw_tile(24, _threshold, "door")
	_draw_tile(25, _gate, "locked_door")
	_draw_tile(26, _pillar, "pillar")
	_draw_tile(27, _statue, "statue")
	_draw_tile(28, _shelf, "shelf")
	_draw_tile(29, _bridge, "bridge")
	for variant: int in 2:
		_draw_tile(30 + variant, _rubble.bind(variant), "rubble")
	for index: int in 48:
		_draw_tile(32 + index, _rock.bind(index & 15, index >> 4), "wall")
	for index: int in 64:
		_draw_tile(80 + index, _flagstones.bind(index & 15, index >> 4), "room")
	var masks: PackedByteArray = Everdelve.read_blob_masks()
	for index: int in masks.size():
		_draw_tile(144 + index, _masonry.bind(masks[index]), "room_wall")
	var sets: Array[Array] = [
		[_wall_shadow, ""],
		[_pool.bind(Color("2b6fa8"), Color("8fd0ee")), "water"],
		[_pool.bind(Color("e0561a"), Color("ffd45a")), "lava"],
		[_moss, "moss"],
		[_pit, "pit"],
		[_carpet, "carpet"],
		[_pale_ground, ""],
		[_pale_rock, ""],
		[_pool.bind(Color.GRAY, Color.WHITE), ""],
		[_canopy, "tree"],
	]
	for row: int in sets.size():
		var colour_at: Callable = sets[row][0]
		for index: int in 16:
			_draw_tile(192 + 16 * row + index, colour_at.bind(index), sets[row][1])
	_atlas.save_png("res://../addon/dungeon/tiles.png")
	var file: FileAccess = FileAccess.open("res://../addon/dungeon/tile_set.tres", FileAccess.WRITE)
	file.store_string(TILE_SET % _entries)
	quit()


func _draw_tile(number: int, colour_at: Callable, kind: String) -> void:
	var cell: Vector2i = Vector2i(number & 15, number >> 4)
	for y: int in SIDE:
		for x: int in SIDE:
			_atlas.set_pixelv(cell * SIDE + Vector2i(x, y), colour_at.call(x, y))
	_entries += "%d:%d/0 = 0\n" % [cell.x, cell.y]
	if kind:
		_entries += '%d:%d/0/custom_data_0 = "%s"\n' % [cell.x, cell.y, kind]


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


func _wall_shadow(x: int, y: int, corners: int) -> Color:
	var is_wall: Callable = func(at_x: int, at_y: int) -> bool:
		var bit: int = [8, 1, 4, 2][int(at_x >= 8) + 2 * int(at_y >= 8)]
		return corners & bit != 0
	if is_wall.call(x, y - 2):
		return Color(SHADOW, 0.45)
	var is_near: bool = is_wall.call(x, y - 4) or is_wall.call(x - 2, y) or is_wall.call(x + 1, y)
	return Color(SHADOW, 0.24) if is_near else CLEAR


func _gate(x: int, y: int) -> Color:
	if y & 7 in [3, 4]:
		return Color("c9a34a") if y & 7 == 3 else Color("7d5f28")
	return [Color("14101e"), Color("b9b4c4"), Color("6f6880"), Color("14101e")][x & 3]


## A flagstone with the shadow of something that stands on it.
func _under_prop(x: int, y: int) -> Color:
	var is_shaded: bool = Vector2((x - 7.5) / 8, (y - 12.5) / 3.6).length() < 1
	return _flagstones(x, y, 15, 0).lerp(SHADOW, 0.45 * int(is_shaded))


func _pillar(x: int, y: int) -> Color:
	var across: float = absf(x - 7.5)
	var light: float = absf(x - 6) * 0.06
	if y < 5 and across < 6:
		return Color("d2b99c") if y < 3 else Color("8c7568").darkened(light)
	if y in [12, 13, 14] and across < 6:
		return (Color("c0a88e") if y == 12 else Color("80605a")).darkened(light)
	if y < 12 and across < 4:
		return Color("b8a088").darkened(light + 0.15 * (x & 1) + 0.3 * int(y == 5))
	return _under_prop(x, y)


func _statue(x: int, y: int) -> Color:
	const HALF_WIDTHS: Array[int] = [2, 2, 2, 1, 4, 4, 4, 3, 2, 3, 3]
	var across: float = absf(x - 7.5)
	if y < HALF_WIDTHS.size() and across < HALF_WIDTHS[y]:
		var is_sword: bool = x == 8 and y > 4
		return Color("6f6880") if is_sword else Color("d5d2dc").darkened(maxf(x - 6, 0) * 0.08)
	if y > 9 and y < 15 and across < 6:
		return Color("9a94aa") if y < 12 else Color("4d4463")
	return _under_prop(x, y)


func _shelf(x: int, y: int) -> Color:
	if y < 3 or x in [0, 15] or y in [9, 15]:
		return Color("9a683c") if y < 3 else Color("573723")
	var book: float = _noise(x >> 1, int(y > 9), 5)
	var is_gap: bool = y % 6 == 3 or (y % 6 == 4 and book < 0.5)
	return Color("24181a") if is_gap else Color.from_hsv(book, 0.5, 0.7 - 0.2 * (x & 1))


func _bridge(x: int, y: int) -> Color:
	if x & 3 == 3:
		return Color("3d281c")
	return Color("8a6a45").darkened(_noise(x >> 2, y >> 2, 3) * 0.2 + 0.3 * int(y == 15))


func _rubble(x: int, y: int, variant: int) -> Color:
	for stone: int in 6:
		var centre: Vector2 = Vector2(_noise(stone, 0, variant), _noise(stone, 1, variant)) * 11
		var offset: Vector2 = Vector2(x - 2, y - 2) - centre
		if offset.length() < 1.5 + stone * 0.2:
			return Color("a8a0a4") if offset.y < 0 else Color("5a5260")
	return _flagstones(x, y, 15, 3).darkened(0.1)


func _pool(x: int, y: int, corners: int, deep: Color, bright: Color) -> Color:
	var depth: float = _rockiness(x, y, corners)
	if depth < 0.24:
		return CLEAR
	if depth < 0.4 or _rockiness(x, y - 2, corners) < 0.4:
		return Color("3a3448")
	if depth < 0.52:
		return deep.lerp(bright, 0.6)
	var is_ripple: bool = y & 3 == 1 and _noise((x + y) >> 2 & 3, y, 11) < 0.3
	return deep.lerp(bright, 0.35 if is_ripple else 0.2 * (1 - depth))


func _moss(x: int, y: int, corners: int) -> Color:
	var grain: float = _noise(x, y, 12)
	if _rockiness(x, y, corners) < 0.12 + grain * 0.3:
		return CLEAR
	return (
		Color("6f9152") if grain > 0.88 else Color("4f7048").darkened(_noise(x >> 1, y, 4) * 0.15)
	)


func _pit(x: int, y: int, sides: int) -> Color:
	if _inset(x, y, sides) == 0:
		return Color("8795a3")
	if not sides & NORTH and y < 10:
		return Color("46566a").darkened(y * 0.09 + _noise(x >> 1, y >> 2, 6) * 0.15)
	return Color("07060c")


func _carpet(x: int, y: int, sides: int) -> Color:
	if _inset(x, y, sides) < 3:
		return [Color("5e1f2c"), Color("d9a441"), Color("5e1f2c")][_inset(x, y, sides)]
	return Color("a5404a") if absi((x & 7) - 4) + absi((y & 7) - 4) == 2 else Color("872b37")


## The pixels from the nearest side that does not continue the layer.
func _inset(x: int, y: int, sides: int) -> int:
	var gaps: Array[int] = [y, SIDE - 1 - x, SIDE - 1 - y, x]
	var least: int = SIDE
	for side: int in 4:
		least = least if sides >> side & 1 else mini(least, gaps[side])
	return least


func _canopy(x: int, y: int, corners: int) -> Color:
	# Crowns stand in a lattice whose odd rows are shifted.
	var crown: Vector2 = Vector2(((x + ((y & 8) >> 1)) & 7) - 3.5, (y & 7) - 3.5)
	var depth: float = _rockiness(x, y, corners) - crown.length() * 0.03
	if depth < 0.26:
		return CLEAR
	var light: float = -(crown.y + crown.x * 0.5) * 0.07 + _noise(x, y, 15) * 0.2
	var leaf: Color = Color("27502f").lerp(Color("6aa04c"), snappedf(0.3 + light, 0.25))
	return Color("16301f") if depth < 0.34 or crown.length() > 4.2 else leaf.darkened(depth * 0.45)


## The pale pictures are tinted for each declared kind.
func _pale_ground(x: int, y: int, corners: int) -> Color:
	if _rockiness(x, y, corners) < 0.06 + _noise(x, y, 13) * 0.2:
		return CLEAR
	var grain: float = _noise(x >> 1, y, 14)
	return Color.from_hsv(0, 0, 0.72 if grain < 0.1 else 0.88 if grain > 0.93 else 0.8)


func _pale_rock(x: int, y: int, corners: int) -> Color:
	var colour: Color = _rock(x, y, corners, 0)
	return Color.from_hsv(0, 0, minf(colour.v * 1.6, 1)) if colour.a == 1 else CLEAR
