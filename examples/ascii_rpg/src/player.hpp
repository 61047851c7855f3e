// Everything that the library does not know. It travels in a save's block of game data.
#pragma once

#include <array>
#include <bitset>

#include "everdelve.hpp"
#include "tables.hpp"

namespace rpg {

struct Player {
  int32_t level() const { return level_for(experience); }
  Stats stats() const { return grown(player_stats, level()); }
  int32_t health() const { return stats().health - wounds; }

  /// Whether the player has seen a tile of the current cave.
  bool remembers(evd::Point tile) const;
  void remember(evd::Point tile);

  evd::List<uint8_t> to_bytes() const;
  /// Throws if the bytes are not a living player's.
  static Player from_bytes(const evd::List<uint8_t>& bytes);

  int32_t depth = 0;
  evd::Point position{};
  int32_t experience = 0;
  int32_t wounds = 0;
  /// The double blows that are left.
  int32_t fury = 0;
  /// The dice rolled so far, so that a resumed game goes on as it would have.
  uint32_t rolls = 0;
  std::array<int32_t, potion_kinds.size()> potions{};
  std::array<std::bitset<cave_width * cave_height>, cave_count> explored;
};

}  // namespace rpg
