extends Control
## Hearts, gold, keys, the boss's health and the news.

const Game := preload("game.gd")
const Sprites := preload("sprites.gd")

const ICON: Vector2 = Vector2(32, 32)
const MARGIN: Vector2 = Vector2(14, 12)
const FADE_TIME: float = 0.7

var _news: String
var _news_time: float = 0.0
var _darkness: float = 0.0
## What was last drawn, so that a frame with no change costs nothing.
var _shown: Array = []

@onready var _game: Game = owner


func _process(delta: float) -> void:
	_news_time = maxf(_news_time - delta, 0)
	_darkness = maxf(_darkness - delta / FADE_TIME, 0)
	var boss_health: int = _game.horde.boss.health if _game.horde.boss else 0
	var state: Array = [_game.hero.health, _game.hero.gold, _game.keys_in_hand().size()]
	state += [boss_health, _news, minf(_news_time, 0.3), _darkness, size]
	if state != _shown:
		_shown = state
		queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, minf(_darkness * 1.6, 1)))
	for heart: int in _game.hero.max_health:
		var tint: Color = Color.WHITE if heart < _game.hero.health else Color(0.25, 0.3, 0.4)
		_draw_icon("heart", MARGIN + Vector2(heart * 24, 0), tint)
	_draw_icon("item", MARGIN + Vector2(0, 30))
	_draw_text(str(_game.hero.gold), MARGIN + Vector2(34, 54))
	var row: Vector2 = MARGIN + Vector2(0, 62)
	for key: int in _game.keys_in_hand():
		_draw_icon("key", row)
		_draw_text(_game.map.world.get_key_name(_game.map.level, key), row + Vector2(34, 24))
		row.y += 28
	_draw_text(_news, Vector2(0, size.y - 64), size.x, minf(_news_time / 0.3, 1))
	if _game.horde.boss:
		var bar: Rect2 = Rect2(size.x / 2 - 220, size.y - 40, 440, 12)
		draw_rect(bar.grow(4), Color("d2b99c"))
		draw_rect(bar.grow(2), Color("14101e"))
		bar.size.x *= float(_game.horde.boss.health) / _game.horde.boss.max_health
		draw_rect(bar, Color("d8483f"))


func say(news: String, seconds: float) -> void:
	_news = news
	_news_time = seconds


## Hides the first frames of a level, in which the map is still painting.
func fade_in() -> void:
	_darkness = 1.0


func _draw_icon(title: String, corner: Vector2, tint: Color = Color.WHITE) -> void:
	draw_texture_rect_region(Sprites.SHEET, Rect2(corner, ICON), Sprites.region(title), tint)


## With a [param width], the text is centred in it.
func _draw_text(text: String, at: Vector2, width: float = -1, alpha: float = 1) -> void:
	var font: Font = get_theme_default_font()
	var align: HorizontalAlignment = HORIZONTAL_ALIGNMENT_CENTER
	draw_string_outline(font, at, text, align, width, 20, 8, Color(0.05, 0.04, 0.09, alpha))
	draw_string(font, at, text, align, width, 20, Color(0.96, 0.92, 0.82, alpha))
