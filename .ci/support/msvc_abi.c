// A program for MSVC's ABI and linker. It has no C runtime, since Microsoft's is not at hand.
#include "everdelve.h"

// Exits with the level's width.
int start(void) {
  EvdConfig config;
  EvdWorld world;
  EvdRect bounds;
  if (evd_config_create("preset = 'bsp'\nwidth = 77", &config) != EVD_OK) return 1;
  if (evd_world_create(config, 1, &world) != EVD_OK) return 2;
  return evd_world_get_level_bounds(world, 0, &bounds) == EVD_OK ? bounds.width : 3;
}
