extends Node3D
## Three floors of `quest` in 3D, seen from outside. The arrow keys turn the view, and move it in.

const Sprites := preload("sprites.gd")

@onready var _map: EverdelveMap3D = $Map
@onready var _pivot: Node3D = $Pivot
@onready var _camera: Camera3D = $Pivot/Camera


func _ready() -> void:
	_map.object_entered.connect(_on_object_entered)
	# The stairs between the first two floors.
	_pivot.position = _map.tile_to_local(1, _map.world.get_start(1))


func _process(delta: float) -> void:
	_pivot.rotate_y(Input.get_axis("ui_left", "ui_right") * delta)
	_camera.position *= 1 + Input.get_axis("ui_up", "ui_down") * delta


func _on_object_entered(figure: Sprite3D, object: Dictionary) -> void:
	figure.region_rect = Sprites.region(object.name)
	figure.scale *= 2 if object.name == "boss" else 1
