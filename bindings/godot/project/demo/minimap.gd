extends TextureRect
## The tiles round the player. Its shader colours them by kind, and hides what the fog has not seen.

const Game := preload("game.gd")

const COLOURS: Dictionary = {
	"room_wall": Color("d2b99c"),
	"secret_door": Color("d2b99c"),
	"door": Color("b07a46"),
	"locked_door": Color("ff4a3a"),
	"water": Color("3f8fd0"),
	"lava": Color("ff7a1e"),
	"pit": Color.BLACK,
}

var _world: EverdelveWorld
var _kinds: ImageTexture = ImageTexture.new()

@onready var _game: Game = owner


func _ready() -> void:
	await _game.ready
	_game.fog.updated.connect(_refresh)
	(material as ShaderMaterial).set_shader_parameter("fog", _game.fog.texture)


func _refresh() -> void:
	var area: Rect2i = _game.fog.area
	var tiles: PackedByteArray = _game.map.world.read_tiles(_game.map.level, area)
	var image: Image = Image.create_from_data(
		area.size.x, area.size.y, false, Image.FORMAT_R8, tiles
	)
	if _world == _game.map.world:
		_kinds.update(image)
		return
	_world = _game.map.world
	_kinds.set_image(image)
	texture = _kinds
	var palette: Image = Image.create_empty(256, 1, false, Image.FORMAT_RGB8)
	for kind: Dictionary in _world.read_tile_kinds():
		var usual: Color = Color("6f8799") if kind.walkable else Color("352e4a")
		palette.set_pixel(kind.kind, 0, COLOURS.get(kind.name, usual))
	(material as ShaderMaterial).set_shader_parameter(
		"palette", ImageTexture.create_from_image(palette)
	)
