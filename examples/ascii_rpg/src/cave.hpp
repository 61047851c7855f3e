// The level that the player is on. Only its entities are alive: the library holds the rest.
#pragma once

#include <string>
#include <vector>

#include "everdelve.hpp"
#include "tables.hpp"

namespace rpg {

inline constexpr evd::Rect cave_area{0, 0, cave_width, cave_height};

/// The library's config, with a row of `spawns` for each monster and potion kind.
std::string world_config();

struct Monster {
  int64_t id;
  const MonsterKind* kind;
  evd::Point position;
  Stats stats;
  int32_t wounds;
};

struct Potion {
  int64_t id;
  /// An index of `potion_kinds`.
  size_t kind;
  evd::Point position;
};

struct Cave {
  /// Brings a level's entities to life.
  Cave(const evd::World& world, int32_t level);
  /// Hands the monsters' places and wounds back to the library.
  void store(evd::World& world) const;

  bool is_floor(evd::Point tile) const { return tiles.at(tile) == EVD_TILE_FLOOR; }

  int32_t depth;
  evd::Grid<uint8_t> tiles;
  EvdObject entrance{};
  EvdObject exit{};
  std::vector<Monster> monsters;
  std::vector<Potion> potions;
};

/// The monster or potion on a tile, or null.
template <class Entities>
auto* find_at(Entities& entities, evd::Point tile) {
  for (auto& entity : entities) {
    if (entity.position == tile) return &entity;
  }
  return static_cast<decltype(entities.data())>(nullptr);
}

}  // namespace rpg
