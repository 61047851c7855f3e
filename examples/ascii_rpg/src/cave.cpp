#include "cave.hpp"

#include <sstream>

#include "must.hpp"

namespace rpg {
namespace {

// The library's object kinds are these plus an index of the table.
constexpr uint32_t first_monster = 100;
constexpr uint32_t first_potion = 200;

template <class Kinds>
void write_spawns(std::ostream& toml, const Kinds& kinds, uint32_t number, int32_t safe_radius) {
  for (const auto& kind : kinds) {
    toml << "[[spawns]]\nname = '" << kind.name << "'\nkind = " << number++
         << "\nfirst = " << kind.spawn.first << "\nlast = " << kind.spawn.last
         << "\nmin = " << kind.spawn.least << "\nmax = " << kind.spawn.most
         << "\nspacing = 6\nsafe_radius = " << safe_radius << '\n';
  }
}

Monster wake(const evd::World& world, int32_t level, const EvdObject& object) {
  const MonsterKind& kind = monster_kinds.at(object.kind - first_monster);
  // The payload is the wounds, low byte first, and is empty until the monster is first stored.
  const auto payload = must(world.get_payload(level, object.id));
  const int32_t wounds = payload.size() == 2 ? payload[0] | payload[1] << 8 : 0;
  const Stats stats = grown(kind.stats, 1 + level - kind.spawn.first);
  return {object.id, &kind, object.position, stats, wounds};
}

}  // namespace

std::string world_config() {
  std::ostringstream toml;
  toml << "preset = 'perlin'\nlevels = " << cave_count << "\nwidth = " << cave_width
       << "\nheight = " << cave_height << '\n';
  write_spawns(toml, monster_kinds, first_monster, sight_radius + 1);
  write_spawns(toml, potion_kinds, first_potion, 0);
  return toml.str();
}

Cave::Cave(const evd::World& world, int32_t level)
    : depth(level), tiles(must(world.read_tiles(level, cave_area))) {
  for (const EvdObject& object : must(world.read_objects(level, cave_area))) {
    if (object.kind == EVD_OBJECT_ENTRANCE) {
      entrance = object;
    } else if (object.kind == EVD_OBJECT_EXIT) {
      exit = object;
    } else if (object.kind - first_potion < potion_kinds.size()) {
      potions.push_back({object.id, object.kind - first_potion, object.position});
    } else {
      monsters.push_back(wake(world, level, object));
    }
  }
}

void Cave::store(evd::World& world) const {
  for (const Monster& monster : monsters) {
    const uint8_t payload[] = {static_cast<uint8_t>(monster.wounds),
                               static_cast<uint8_t>(monster.wounds >> 8)};
    must(world.move_object(depth, monster.id, monster.position, EVD_NORTH));
    must(world.set_payload(depth, monster.id, payload));
  }
}

}  // namespace rpg
