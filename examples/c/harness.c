// Tests the C interface as a C program sees it. `cargo test` runs it against both libraries.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "everdelve.h"

static int passed, failed;

static void record(int holds, const char *what, int line) {
  if (holds) {
    passed++;
    return;
  }
  char message[1024];
  evd_last_error(message, sizeof message);
  fprintf(stderr, "line %d: %s\n  last error: %s\n", line, what, message);
  failed++;
}

static int last_error_has(const char *part) {
  char message[1024];
  evd_last_error(message, sizeof message);
  return strstr(message, part) != NULL;
}

#define CHECK(condition) record(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == EVD_OK)
#define FAILS(call, error, cause) CHECK((call) == EVD_ERROR_##error && last_error_has(cause))

static EvdWorld create(const char *toml, uint64_t seed) {
  EvdConfig config = {0};
  EvdWorld world = {0};
  OK(evd_config_create(toml, &config));
  OK(evd_world_create(config, seed, &world));
  OK(evd_config_destroy(config));
  return world;
}

static int is_walkable(EvdWorld world, EvdPoint at) {
  uint8_t tile = 0;
  evd_world_get_tile(world, 0, at.x, at.y, &tile);
  return tile >= EVD_TILE_FLOOR && tile <= EVD_TILE_DOOR;
}

static void configs_are_set_and_read_by_key(void) {
  EvdConfig config;
  EvdWorld world;
  char text[128];
  uint32_t count, flag;
  int64_t whole;
  double number;
  OK(evd_config_create("\xEF\xBB\xBF# Saved on Windows\r\nentropy = 1\r\n", &config));
  OK(evd_config_set_int(config, "chunk_size", 32));
  OK(evd_config_set_float(config, "cave.fill", 0.5));
  OK(evd_config_set_bool(config, "rooms.walls", 1));
  OK(evd_config_set_text(config, "preset", "classic"));
  CHECK(evd_config_get_int(config, "chunk_size", &whole) == EVD_OK && whole == 32);
  CHECK(evd_config_get_float(config, "floor_density", &number) == EVD_OK && number > 0.549);
  CHECK(evd_config_get_bool(config, "rooms.walls", &flag) == EVD_OK && flag == 1);
  CHECK(evd_config_get_text(config, "preset", text, 8, &count) == EVD_OK && !strcmp(text, "classic"));
  FAILS(evd_config_get_text(config, "preset", text, 7, &count), BUFFER, "8 are needed");
  OK(evd_config_reset(config, "rooms.walls"));
  OK(evd_config_to_toml(config, text, sizeof text, &count));
  CHECK(!strcmp(text, "preset = \"classic\"\nchunk_size = 32\nentropy = 1.0\ncave.fill = 0.5\n"));

  FAILS(evd_config_set_float(config, "cave.fill", NAN), CONFIG, "`cave.fill` is nan");
  FAILS(evd_config_set_int(config, "chunksize", 32), CONFIG, "did you mean `chunk_size`");
  FAILS(evd_config_set_text(config, "preset", "\xFF"), ARGUMENT, "not valid UTF-8");
  FAILS(evd_config_set_int(config, NULL, 1), ARGUMENT, "`key` is NULL");
  FAILS(evd_config_get_int(config, "cave.fill", &whole), ARGUMENT, "as a whole number");
  OK(evd_config_validate(config));
  OK(evd_config_set_int(config, "rooms.min_size", 50));
  FAILS(evd_config_validate(config), CONFIG, "`rooms.max_size`");
  FAILS(evd_world_create(config, 1, &world), CONFIG, "`rooms.max_size`");
  OK(evd_config_destroy(config));
}

static void every_listed_parameter_accepts_its_default(void) {
  EvdConfig config;
  uint32_t count = 0;
  OK(evd_config_create(NULL, &config));
  OK(evd_read_parameters(NULL, NULL, 0, &count));
  EvdParameter *list = malloc(count * sizeof *list);
  OK(evd_read_parameters(NULL, list, count, &count));
  CHECK(count > 20 && !strcmp(list[0].key, "preset") && strstr(list[0].choices, "endless,classic"));
  for (uint32_t i = 0; i < count; i++) {
    uint32_t fields = 0;
    if (list[i].kind == EVD_PARAMETER_LIST) {
      CHECK(evd_read_parameters(list[i].key, NULL, 0, &fields) == EVD_OK && fields > 0);
    } else if (list[i].kind != EVD_PARAMETER_TEXT) {
      OK(evd_config_set_text(config, list[i].key, list[i].default_value));
    }
  }
  free(list);
  OK(evd_config_destroy(config));
}

static void tiles_agree_however_they_are_read(void) {
  static uint8_t chunk[64 * 64], area_tiles[64 * 64];
  static uint32_t regions[64 * 64];
  EvdWorld world = create("preset = 'classic'", 42);
  EvdRect area = {-128, 64, 64, 64};
  EvdWorldInfo info;
  EvdPoint at;
  uint32_t count, first, second;
  uint8_t tile;
  CHECK(evd_world_get_info(world, &info) == EVD_OK && info.seed == 42 && info.chunk_size == 64 && info.endless);
  CHECK(evd_world_get_chunk_at(world, -65, 127, &at) == EVD_OK && at.x == -2 && at.y == 1);
  OK(evd_world_generate_chunk(world, 0, -2, 1));
  OK(evd_world_read_chunk(world, 0, -2, 1, chunk, sizeof chunk));
  OK(evd_world_read_tiles(world, 0, &area, area_tiles, sizeof area_tiles));
  CHECK(!memcmp(chunk, area_tiles, sizeof chunk));
  CHECK(evd_world_get_tile(world, 0, -110, 80, &tile) == EVD_OK && tile == chunk[16 * 64 + 18]);
  CHECK(evd_world_read_regions(world, 0, &area, regions, 64 * 64, &count) == EVD_OK && count == 1);
  OK(evd_world_get_tile_random(world, 0, 5, 5, 0, &first));
  CHECK(evd_world_get_tile_random(world, 0, 5, 5, 1, &second) == EVD_OK && first != second);
  OK(evd_world_destroy(world));
}

static void rooms_are_listed_and_joined_by_paths(void) {
  static EvdPoint points[4096];
  EvdWorld world = create("preset = 'classic'", 7);
  EvdRect area = {-64, -64, 192, 128};
  EvdRoom rooms[24], room;
  EvdDoor doors[4];
  EvdPortal portals[4];
  EvdBspNode nodes[7];
  EvdValidation validation;
  uint32_t count = 0;
  FAILS(evd_world_read_rooms(world, 0, &area, rooms, 23, &count), BUFFER, "24 are needed");
  CHECK(count == 24);
  OK(evd_world_read_rooms(world, 0, &area, rooms, 24, &count));
  OK(evd_world_get_room_at(world, 0, rooms[5].centre.x, rooms[5].centre.y, &room));
  CHECK(room.id == rooms[5].id);
  CHECK(evd_world_get_room_at(world, 0, 0, 0, &room) == EVD_NONE && room.id == 0);
  CHECK(evd_world_read_doors(world, 0, rooms[5].id, doors, 4, &count) == EVD_OK && count > 0);
  FAILS(evd_world_read_doors(world, 0, -1, doors, 4, &count), NOT_FOUND, "no room with id -1");
  CHECK(evd_world_read_portals(world, 0, -1, -1, portals, 4, &count) == EVD_OK && count > 0);
  CHECK(evd_world_read_bsp_nodes(world, 0, -1, -1, nodes, 7, &count) == EVD_OK && count == 7);
  CHECK(nodes[0].parent == -1 && nodes[2].leaf && nodes[2].room == rooms[0].id);
  OK(evd_world_validate(world, 0, &area, &validation));
  CHECK(validation.connected && validation.rooms == 24 && validation.cut_off_tiles == 0);

  EvdPathQuery query;
  EvdPathResult four, eight;
  OK(evd_path_query_init(&query, sizeof query));
  query.start = rooms[0].centre;
  query.goal = rooms[23].centre;
  OK(evd_world_find_path(world, &query, points, 4096, &four));
  int is_legal = four.count > 100 && !memcmp(&points[four.count - 1], &query.goal, sizeof query.goal);
  for (uint32_t i = 1; i < four.count; i++) {
    int step = abs(points[i].x - points[i - 1].x) + abs(points[i].y - points[i - 1].y);
    is_legal &= step == 1 && is_walkable(world, points[i]);
  }
  CHECK(is_legal);
  query.moves = EVD_MOVES_EIGHT;
  CHECK(evd_world_find_path(world, &query, points, 4096, &eight) == EVD_OK && eight.cost < four.cost);
  OK(evd_world_destroy(world));
}

static void bad_input_is_named_and_leaves_the_world_usable(void) {
  EvdWorld world = create(NULL, 1);
  EvdRect area = {0, 0, 8, 8}, negative = {0, 0, -1, 8}, huge = {0, 0, 8193, 8192};
  EvdRect overflowing = {INT32_MAX - 3, 0, 8, 8}, past_the_edge = {EVD_MAX_COORDINATE, 0, 2, 1};
  uint8_t tiles[64];
  uint32_t before, after;
  char cut[5];
  OK(evd_world_get_checksum(world, 0, &area, &before));
  FAILS(evd_world_read_tiles(world, 0, NULL, tiles, 64), ARGUMENT, "`area` is NULL");
  FAILS(evd_world_read_tiles(world, 0, &area, NULL, 64), ARGUMENT, "`tiles` is NULL");
  FAILS(evd_world_read_tiles(world, 0, &area, tiles, 63), BUFFER, "64 are needed");
  FAILS(evd_world_read_tiles(world, 0, &negative, tiles, 64), ARGUMENT, "negative size");
  FAILS(evd_world_read_tiles(world, 0, &overflowing, tiles, 64), ARGUMENT, "out of range");
  FAILS(evd_world_read_tiles(world, 0, &past_the_edge, tiles, 64), ARGUMENT, "out of range");
  FAILS(evd_world_get_checksum(world, 0, &huge, &after), LIMIT, "too large");
  FAILS(evd_world_read_tiles(world, -1, &area, tiles, 64), ARGUMENT, "level -1 is out of range");
  FAILS(evd_world_generate_chunk(world, 0, INT32_MIN, 0), ARGUMENT, "out of range");
  FAILS(evd_world_get_tile(world, 0, 0, INT32_MAX, tiles), ARGUMENT, "out of range");
  FAILS(evd_world_read_rooms(world, 0, &area, NULL, 0, NULL), ARGUMENT, "`count` is NULL");
  CHECK(evd_last_error(cut, sizeof cut) == strlen("`count` is NULL") && !strcmp(cut, "`cou"));
  CHECK(evd_world_get_checksum(world, 0, &area, &after) == EVD_OK && after == before);
  OK(evd_world_destroy(world));
}

static void stale_and_foreign_handles_are_errors(void) {
  EvdWorld none = {0}, stale = create(NULL, 1);
  OK(evd_world_destroy(stale));
  EvdWorld successor = create(NULL, 2);
  EvdConfig foreign = {successor.id};
  FAILS(evd_world_generate_chunk(stale, 0, 0, 0), HANDLE, "stale");
  FAILS(evd_world_destroy(stale), HANDLE, "stale");
  FAILS(evd_world_destroy(none), HANDLE, "zero");
  FAILS(evd_config_destroy(foreign), HANDLE, "another type");
  OK(evd_world_destroy(successor));
}

int main(void) {
  CHECK(evd_check_version(EVD_VERSION) == EVD_OK);
  CHECK(evd_version() == EVD_VERSION && strchr(evd_version_text(), '.'));
  configs_are_set_and_read_by_key();
  every_listed_parameter_accepts_its_default();
  tiles_agree_however_they_are_read();
  rooms_are_listed_and_joined_by_paths();
  bad_input_is_named_and_leaves_the_world_usable();
  stale_and_foreign_handles_are_errors();
  printf("%d passed, %d failed\n", passed, failed);
  return failed != 0;
}
