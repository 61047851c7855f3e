@tool
extends RefCounted
## Takes as many small steps as fit in a frame's time.

## The microseconds that work outside the steps has taken out of the next frame.
var debt: int = 0

## The slowest recent step in microseconds. The next may take twice that.
var _step_time: float = 0.0


## If [param begin] gives true, calls [param step] until it gives false or the time is nearly up.
## Gives the milliseconds taken.
func spend(milliseconds: float, begin: Callable, step: Callable) -> float:
	var began: int = Time.get_ticks_usec() - debt
	debt = 0
	if begin.call():
		var now: int = Time.get_ticks_usec()
		while step.call():
			var before: int = now
			now = Time.get_ticks_usec()
			_step_time = maxf(now - before, _step_time * 0.9)
			if now - began + 2.0 * _step_time > milliseconds * 1000.0:
				break
	return (Time.get_ticks_usec() - began) / 1000.0
