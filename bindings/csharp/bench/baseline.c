// The calls of Bench.cs, made from C on the same world. Each function repeats one of them.
#include <stdlib.h>

#include "everdelve.h"

enum { CAPACITY = 1 << 16 };

typedef struct Setting {
  EvdWorld world;
  void *buffer;
  EvdRect area;
  EvdPoint start, goal;
} Setting;

#define REPEAT(name, call)                  \
  void name(const Setting *s, int times) {  \
    uint32_t count[2];                      \
    for (int i = 0; i < times; i++)         \
      if ((call) != EVD_OK) abort();        \
    (void)count;                            \
  }

static EvdOutline outline_list[CAPACITY];

static EvdStatus find_path(const Setting *s) {
  EvdPathQuery query;
  EvdPathResult result;
  evd_path_query_init(&query, sizeof query);
  query.start = s->start;
  query.goal = s->goal;
  return evd_world_find_path(s->world, &query, s->buffer, CAPACITY, &result);
}

static EvdStatus distance_field(const Setting *s) {
  EvdFieldQuery query;
  evd_field_query_init(&query, sizeof query);
  query.area = s->area;
  return evd_world_read_distance_field(s->world, &query, &s->start, 1, s->buffer, CAPACITY);
}

REPEAT(tile, evd_world_get_tile(s->world, 0, i & 63, i >> 6 & 63, (uint8_t *)count))
REPEAT(tiles, evd_world_read_tiles(s->world, 0, &s->area, s->buffer, 4 * CAPACITY))
REPEAT(autotiles, evd_world_read_autotiles(s->world, 0, &s->area, EVD_LAYER_WALLS,
                                           EVD_AUTOTILE_BLOB, s->buffer, CAPACITY))
REPEAT(rectangles, evd_world_read_rectangles(s->world, 0, &s->area, EVD_LAYER_BLOCKED, s->buffer,
                                             CAPACITY, count))
REPEAT(outlines, evd_world_read_outlines(s->world, 0, &s->area, EVD_LAYER_BLOCKED,
                                         EVD_OUTLINES_CLOSED, outline_list, CAPACITY, count,
                                         s->buffer, CAPACITY, count + 1))
REPEAT(instances,
       evd_world_read_instances(s->world, 0, &s->area, EVD_PIECE_ALL, s->buffer, CAPACITY, count))
REPEAT(objects, evd_world_read_objects(s->world, 0, &s->area, s->buffer, CAPACITY, count))
REPEAT(path, find_path(s))
REPEAT(field, distance_field(s))
REPEAT(sight, evd_world_read_field_of_view(s->world, 0, s->start.x, s->start.y, 20, s->buffer, CAPACITY))
