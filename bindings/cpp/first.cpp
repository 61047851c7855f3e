// Prints a dungeon, and measures the way from its entrance to its exit.
#include <cstdio>

#include "everdelve.hpp"

int main() {
  const auto world = evd::World::create("preset = 'bsp'\nheight = 30", 1);
  if (!world) {
    std::fprintf(stderr, "%s\n", world.message().c_str());
    return 1;
  }
  const evd::Rect area = *world->get_level_bounds(0);
  const auto tiles = *world->read_tiles(0, area);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) std::putchar("  .,_+#"[tiles.at({x, y})]);
    std::putchar('\n');
  }
  for (const EvdObject& object : *world->read_objects(0, area)) {
    if (object.kind != EVD_OBJECT_EXIT) continue;
    const auto path = world->find_path({0, *world->get_start(0), object.position});
    std::printf("The exit is %.0f steps away\n", path->cost);
  }
}
