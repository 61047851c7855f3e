extends SceneTree
## Runs each `test_*` method of each `test_*.gd` beside it. An argument after `--` filters by name.

const Case := preload("case.gd")


## Keeps every error that Godot prints, so that one which no test expects fails the run.
class ErrorLog:
	extends Logger

	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


func _initialize() -> void:
	var errors: ErrorLog = ErrorLog.new()
	OS.add_logger(errors)
	await process_frame
	var filter: String = "".join(OS.get_cmdline_user_args())
	var passed: int = 0
	var failed: int = 0
	for file: String in DirAccess.get_files_at("res://tests"):
		if not file.match("test_*.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_") or not (file + test).match("*%s*" % filter):
				continue
			var case: Case = script.new()
			case.errors = errors.messages
			root.add_child(case)
			await case.call(test)
			var checks: int = case.checks
			case.free()
			if errors.messages or checks == 0:
				print("FAILED %s %s: %s" % [file, test, errors.messages.slice(0, 5)])
				failed += 1
			else:
				passed += 1
			errors.messages.clear()
	print("%d passed, %d failed" % [passed, failed])
	OS.remove_logger(errors)
	quit(0 if passed and not (failed or errors.messages) else 1)
