// Prints a corner of an endless dungeon, and counts its rooms.
#include <stdio.h>

#include "everdelve.h"

int main(void) {
  EvdConfig config;
  EvdWorld world;
  EvdRect area = {0, 0, 100, 40};
  uint8_t tiles[40][100];
  uint32_t rooms;

  if (evd_config_create("preset = 'endless'", &config) < 0 ||
      evd_world_create(config, 1, &world) < 0 ||
      evd_world_read_tiles(world, 0, &area, tiles[0], sizeof tiles) < 0 ||
      evd_world_read_rooms(world, 0, &area, NULL, 0, &rooms) < 0) {
    char message[1024];
    evd_last_error(message, sizeof message);
    fprintf(stderr, "%s\n", message);
    return 1;
  }
  for (int y = 0; y < area.height; y++) {
    for (int x = 0; x < area.width; x++) putchar(" #.,_+#"[tiles[y][x]]);
    putchar('\n');
  }
  printf("%u rooms\n", rooms);
  evd_world_destroy(world);
  evd_config_destroy(config);
}
