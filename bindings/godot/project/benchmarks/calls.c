// Times the calls that calls.gd makes, from C. Prints the best microseconds of one case:
// calls CASE SIDE REPEATS [START_X START_Y GOAL_X GOAL_Y]...
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "everdelve.h"

enum { ROUNDS = 9, CAPACITY = 1 << 20 };

static EvdWorld world;
static EvdRect area;
static EvdPathQuery paths[256];
static int path_count;
static float output[CAPACITY];

static EvdStatus tiles(void) {
  return evd_world_read_tiles(world, 0, &area, (uint8_t *)output, CAPACITY);
}

static EvdStatus autotiles(void) {
  return evd_world_read_autotiles(world, 0, &area, EVD_LAYER_WALLS, EVD_AUTOTILE_BLOB,
                                  (uint8_t *)output, CAPACITY);
}

static EvdStatus rectangles(void) {
  uint32_t count;
  return evd_world_read_rectangles(world, 0, &area, EVD_LAYER_BLOCKED, (EvdRect *)output,
                                   CAPACITY / 4, &count);
}

static EvdStatus field(void) {
  EvdFieldQuery query;
  evd_field_query_init(&query, sizeof query);
  query.area = area;
  return evd_world_read_distance_field(world, &query, &paths[0].start, 1, output, CAPACITY);
}

static EvdStatus path(void) {
  EvdStatus status = EVD_OK;
  EvdPathResult result;
  for (int i = 0; i < path_count; i++)
    status |= evd_world_find_path(world, &paths[i], (EvdPoint *)output, CAPACITY / 2, &result);
  return status;
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(int count, char **words) {
  const char *names[] = {"tiles", "autotiles", "rectangles", "field", "path"};
  EvdStatus (*calls[])(void) = {tiles, autotiles, rectangles, field, path}, (*call)(void) = NULL;
  for (int i = 0; i < 5 && count > 3; i++)
    if (!strcmp(words[1], names[i])) call = calls[i];
  EvdConfig config;
  if (!call || evd_config_create(NULL, &config) || evd_world_create(config, 1, &world)) return 1;
  area.width = area.height = atoi(words[2]);
  for (char **at = words + 4; at + 4 <= words + count && path_count < 256; at += 4) {
    EvdPathQuery *query = &paths[path_count++];
    evd_path_query_init(query, sizeof *query);
    query->start = (EvdPoint){atoi(at[0]), atoi(at[1])};
    query->goal = (EvdPoint){atoi(at[2]), atoi(at[3])};
  }

  double best = 1e30;
  for (int round = 0, repeats = atoi(words[3]); round < ROUNDS; round++) {
    double began = microseconds();
    for (int i = 0; i < repeats; i++)
      if (call() != EVD_OK) return 1;
    double took = (microseconds() - began) / repeats;
    if (took < best) best = took;
  }
  printf("%f\n", best);
}
