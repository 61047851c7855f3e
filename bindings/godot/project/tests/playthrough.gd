extends SceneTree
## The bot plays the demo to its end: `godot --headless --fixed-fps 60 -s tests/playthrough.gd`.
## Arguments after `--` are seeds. It cannot die, since this tests the game and not the bot's aim.

const Bot := preload("bot.gd")
const Game := preload("../demo/game.gd")

## Half an hour of play.
const MOST_FRAMES: int = 30 * 60 * 60
## It saves and resumes this often, wherever it is.
const SAVE_FRAMES: int = 2000

var _game: Game


func _initialize() -> void:
	var scene: PackedScene = load("res://demo/game.tscn")
	_game = scene.instantiate()
	_game.save_path = "user://playthrough.evd"
	root.add_child(_game)
	await process_frame
	var seeds: PackedStringArray = OS.get_cmdline_user_args()
	var failures: int = 0
	for run_seed: String in seeds if seeds else PackedStringArray(["1"]):
		failures += int(not await _play(int(run_seed)))
	quit(failures)


func _play(run_seed: int) -> bool:
	var bot: Bot = Bot.new(_game)
	_game.controls = bot
	_game.begin(run_seed)
	var fights: Dictionary = {}
	var most_enemies: int = 0
	var wounds: int = 0
	var frames: int = 0
	while frames < MOST_FRAMES and not _game.menu.visible:
		wounds += maxi(_game.hero.max_health - _game.hero.health, 0)
		_game.hero.health = _game.hero.max_health
		frames += 1
		if frames % SAVE_FRAMES == 0:
			_game.save()
			_game.resume()
		await process_frame
		most_enemies = maxi(most_enemies, _game.horde.awake.size())
		if _game.doors.fight:
			fights[[_game.map.level, _game.doors.fight]] = true
	var figures: Array = [run_seed, frames / 60.0, fights.size(), _game.hero.kills, wounds]
	print("seed %d: %d s, %d fights, %d kills, %d wounds" % figures)
	var goals: Dictionary = {
		"the last boss is dead": _game.has_won,
		"it has been to the realm": bot.has_seen_realm,
		"100 enemies chased it": most_enemies >= 100,
		"it opened a secret door": _count_open(Everdelve.LOCK_SECRET) > 0,
		# The last is shut again for its fight.
		"it unlocked the bosses' doors": _count_open(Everdelve.LOCK_KEY) >= 4,
		"it bought something": _count_wares(_game.dungeon) < _count_wares(_untouched()),
	}
	for goal: String in goals:
		if not goals[goal]:
			print("FAILED: %s (level %d, tile %s)" % [goal, _game.map.level, _game.player.tile])
	return not goals.values().has(false)


func _untouched() -> EverdelveWorld:
	return EverdelveWorld.create(_game.dungeon.copy_config(), _game.dungeon.get_seed())


func _count_open(kind: int) -> int:
	var count: int = 0
	for level: int in _game.dungeon.get_level_count():
		for lock: Dictionary in _game.dungeon.read_locks(
			level, _game.dungeon.get_level_bounds(level)
		):
			count += int(lock.open and lock.kind == kind)
	return count


func _count_wares(world: EverdelveWorld) -> int:
	var is_ware: Callable = func(entry: Dictionary) -> bool: return entry.name == "ware"
	var ware: int = world.read_object_kinds().filter(is_ware)[0].kind
	var count: int = 0
	for level: int in world.get_level_count():
		var kinds: PackedInt32Array = (
			world.read_packed_objects(level, world.get_level_bounds(level)).kinds
		)
		count += kinds.count(ware)
	return count
