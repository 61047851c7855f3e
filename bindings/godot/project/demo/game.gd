extends Node2D
## A run: five floors with a boss on each, and a portal to an endless realm. This script holds the
## worlds, the travel between them and the save. The library lays out everything.

const Controls := preload("controls.gd")
const Doors := preload("doors.gd")
const Enemy := preload("enemy.gd")
const Hero := preload("hero.gd")
const Horde := preload("horde.gd")
const Hud := preload("hud.gd")
const Loot := preload("loot.gd")
const Menu := preload("menu.gd")
const Player := preload("player.gd")
const Prop := preload("prop.gd")
const Shots := preload("shots.gd")
const Sparks := preload("sparks.gd")

## The kind that dungeon.toml and realm.toml give the portal.
const PORTAL: int = 1000

@export var realm_config: EverdelveConfig
@export var save_path: String = "user://run.evd"

var controls: Controls = Controls.new()
var hero: Hero
var dungeon: EverdelveWorld
var realm: EverdelveWorld
var has_won: bool = false

## Where the player stepped into the portal, and what was explored on the portal's other side.
var _way_back: Vector2
var _other_memory: Dictionary = {}

@onready var map: EverdelveMap = $Map
@onready var fog: EverdelveFog = $Map/Fog
@onready var player: Player = $Player
@onready var horde: Horde = $Horde
@onready var doors: Doors = $Doors
@onready var loot: Loot = $Loot
@onready var bolts: Shots = $Bolts
@onready var curses: Shots = $Curses
@onready var sparks: Sparks = $Sparks
@onready var hud: Hud = $Screen/Hud
@onready var menu: Menu = $Screen/Menu


func _ready() -> void:
	map.object_entered.connect(_on_object_entered)
	map.object_left.connect(_on_object_left)
	map.chunk_changed.connect(horde.forget_field.unbind(2))
	fog.updated.connect(horde.wake_those_in_sight)
	horde.boss_died.connect(_on_boss_died)
	begin(randi())
	menu.open("EVERDELVE", "Five floors down, something waits.")


func _physics_process(delta: float) -> void:
	if menu.visible:
		return
	controls.poll(player)
	player.advance(delta)
	doors.advance()
	horde.advance(delta)
	bolts.advance(delta)
	curses.advance(delta)
	loot.advance()
	if has_won or hero.health <= 0:
		DirAccess.remove_absolute(save_path)
		var tally: String = "Floor %d, %d foes, %d gold." % [map.level + 1, hero.kills, hero.gold]
		menu.open("VICTORY" if has_won else "YOU DIED", tally)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel") and not menu.visible:
		menu.open("EVERDELVE", "Your run is saved." if save() == OK else Everdelve.last_error())


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST and not menu.visible:
		save()


func begin(run_seed: int) -> void:
	hero = Hero.new()
	dungeon = EverdelveWorld.create(map.get_full_config(), run_seed)
	realm = EverdelveWorld.create(realm_config, run_seed)
	realm.add_object(0, PORTAL, realm.get_start(0))
	fog.memory = {}
	_other_memory = {}
	_play(dungeon, 0, map.tile_to_local(dungeon.get_start(0)))


## Everything goes inside the dungeon's save, so no part can fall out of step with another.
func save() -> Error:
	horde.store()
	var state: Dictionary = {
		"hero": hero.to_dictionary(),
		"realm": realm.save(),
		"is_in_realm": is_in_realm(),
		"level": map.level,
		"position": player.position,
		"way_back": _way_back,
	}
	for side: String in ["memory", "other_memory"]:
		state[side] = fog.save_memory()
		_swap_memories()
	dungeon.set_game_data(var_to_bytes(state))
	return dungeon.save_file(save_path)


func resume() -> void:
	var loaded: EverdelveWorld = EverdelveWorld.load_file(save_path)
	if not loaded:
		menu.open("EVERDELVE", Everdelve.last_error())
		return
	var state: Dictionary = bytes_to_var(loaded.get_game_data())
	hero.restore(state.hero)
	dungeon = loaded
	realm = EverdelveWorld.load(state.realm)
	_way_back = state.way_back
	for side: String in ["memory", "other_memory"]:
		fog.load_memory(state[side])
		_swap_memories()
	_play(realm if state.is_in_realm else dungeon, state.level, state.position)


func arrive(world: EverdelveWorld, level: int, where: Vector2) -> void:
	horde.store()
	map.world = world
	map.level = level
	map.prepare_level(level + 1)
	player.teleport(where)
	bolts.clear()
	curses.clear()
	hud.fade_in()


func take_portal() -> void:
	_swap_memories()
	if is_in_realm():
		arrive(dungeon, 0, _way_back)
	else:
		_way_back = player.position
		arrive(realm, 0, map.tile_to_local(realm.get_start(0)))


func is_in_realm() -> bool:
	return map.world == realm


## The ids of the keys that were found on this level.
func keys_in_hand() -> Array:
	return hero.keys.get_or_add([is_in_realm(), map.level], [])


func say(news: String, seconds: float = 2.5) -> void:
	hud.say(news, seconds)


func _play(world: EverdelveWorld, level: int, where: Vector2) -> void:
	has_won = false
	# A room that was saved shut has its enemies, so its fight begins again by itself.
	doors.fight = 0
	arrive(world, level, where)
	map.flush()
	menu.close()


func _swap_memories() -> void:
	var shown: Dictionary = fog.memory
	fog.memory = _other_memory
	_other_memory = shown


func _on_object_entered(node: Node2D, object: Dictionary) -> void:
	if node is Enemy:
		horde.add(node, object)
	else:
		(node as Prop).set_up(object, map.world, map.level)


func _on_object_left(node: Node2D) -> void:
	if node is Enemy:
		horde.remove(node)


func _on_boss_died() -> void:
	has_won = not is_in_realm() and map.level == dungeon.get_level_count() - 1
	hero.receive("heart")
