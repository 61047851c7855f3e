extends ColorRect
## The title, pause and closing screens. The game stands still while it shows.

const Game := preload("game.gd")

@onready var _game: Game = owner
@onready var _resume: Button = $Column/Resume
@onready var _begin: Button = $Column/Begin


func _ready() -> void:
	_resume.pressed.connect(_game.resume)
	_begin.pressed.connect(func() -> void: _game.begin(randi()))
	($Column/Quit as Button).pressed.connect(get_tree().quit)


func open(title: String, text: String) -> void:
	($Column/Title as Label).text = title
	($Column/Text as Label).text = text
	_resume.visible = FileAccess.file_exists(_game.save_path)
	show()
	(_resume if _resume.visible else _begin).grab_focus()


func close() -> void:
	hide()
