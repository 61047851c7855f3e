// Everdelve: procedural dungeons for games. MIT OR Apache-2.0.
// Generated from src/ffi by cbindgen.
//
// Conventions, for every call:
//
// Status   0 is EVD_OK, a negative value is an error, and a positive one is an ordinary outcome.
//          After an error, evd_last_error gives its cause, and the call has changed nothing.
// Handles  are opaque, and all-zero for none. A stale or foreign handle is an error.
// Buffers  belong to the caller: a pointer, a capacity in elements, and a count out. NULL with
//          capacity 0 asks for the count. A short buffer is an error that still reports the count.
// Text     is UTF-8, ended by a zero byte.
// Queries  begin with their own size. Fill one with its _init call, then set the fields you need.
// Tiles    x grows right and y grows down, within +-EVD_MAX_COORDINATE. Buffers are row-major.
// Threads  Any call may come from any thread, and readers run in parallel. The library starts no
//          thread and takes no callback.

#ifndef EVERDELVE_H
#define EVERDELVE_H

#include <stdint.h>

// Coordinates run from minus this to plus this: 2^30.
#define EVD_MAX_COORDINATE 1073741824

// The most tiles that one call may cover: 8192 x 8192. Each side counts as at least 64.
#define EVD_MAX_AREA 67108864

// Tile: outside a bounded level.
#define EVD_TILE_VOID 0

// Tile: solid rock.
#define EVD_TILE_WALL 1

// Tile: cave floor. Walkable.
#define EVD_TILE_FLOOR 2

// Tile: corridor floor. Walkable.
#define EVD_TILE_CORRIDOR 3

// Tile: room floor. Walkable.
#define EVD_TILE_ROOM 4

// Tile: an open gap in a room's wall. Walkable.
#define EVD_TILE_DOOR 5

// Tile: the built wall round a room.
#define EVD_TILE_ROOM_WALL 6

// Direction: up, towards lesser y. Directions count clockwise quarter turns from here.
#define EVD_NORTH 0

// Direction: right, towards greater x.
#define EVD_EAST 1

// Direction: down, towards greater y.
#define EVD_SOUTH 2

// Direction: left, towards lesser x.
#define EVD_WEST 3

// What a call returns: 0 is success, negative is an error, positive is an ordinary outcome.
typedef int32_t EvdStatus;

// Success.
#define EVD_OK 0

// Outcome: no path joins the start and the goal.
#define EVD_NO_PATH 1

// Outcome: the agent cannot stand at the start.
#define EVD_START_BLOCKED 2

// Outcome: the agent cannot stand at the goal.
#define EVD_GOAL_BLOCKED 3

// Outcome: the work budget ran out before an answer was found.
#define EVD_BUDGET_SPENT 4

// Outcome: the rules and constraints were proved to have no solution.
#define EVD_IMPOSSIBLE 5

// Outcome: there is nothing there, such as no room at a tile.
#define EVD_NONE 6

// Error: a pointer is NULL, or a value makes no sense or lies outside its range.
#define EVD_ERROR_ARGUMENT -1

// Error: a handle is stale, zero, or of another type.
#define EVD_ERROR_HANDLE -2

// Error: a buffer is too small. The count is still reported.
#define EVD_ERROR_BUFFER -3

// Error: a config, rule set or sample is malformed or contradicts itself.
#define EVD_ERROR_CONFIG -4

// Error: the request is past a stated limit.
#define EVD_ERROR_LIMIT -5

// Error: a level cannot meet its config.
#define EVD_ERROR_UNSATISFIABLE -6

// Error: no room or object has this id.
#define EVD_ERROR_NOT_FOUND -7

// Error: a save is damaged.
#define EVD_ERROR_BAD_SAVE -8

// Error: a save comes from a later version of the library.
#define EVD_ERROR_NEWER_SAVE -9

// Error: a file could not be read or written.
#define EVD_ERROR_IO -10

// Error: a fault in the library. Please report it.
#define EVD_ERROR_INTERNAL -11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Copies the message of this thread's latest error, cut to fit and always ended by a zero byte.
// Returns the full length in bytes without that zero. 1,024 bytes hold any message. `buffer` may
// be NULL. A successful call leaves the message as it is.
uint32_t evd_last_error(char *buffer, uint32_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* EVERDELVE_H */
