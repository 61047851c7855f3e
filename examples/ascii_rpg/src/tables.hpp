// The game's numbers: the kinds of monster and item, and how characters grow.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace rpg {

inline constexpr int32_t cave_count = 10;
inline constexpr int32_t cave_width = 80;
inline constexpr int32_t cave_height = 40;
inline constexpr int32_t sight_radius = 9;

struct Stats {
  int32_t health = 0;
  int32_t attack = 0;
  int32_t defence = 0;
};

inline constexpr Stats player_stats{80, 14, 12};

/// The total experience that character levels 2 to 10 need.
inline constexpr std::array<int32_t, 9> experience_needed{10, 30, 60, 100, 150, 210, 280, 360, 450};

constexpr int32_t level_for(int32_t experience) {
  int32_t level = 1;
  for (const int32_t needed : experience_needed) level += experience >= needed;
  return level;
}

/// Each stat times 1.1^(level - 1), truncated once. Integers keep it exact.
constexpr Stats grown(Stats initial, int32_t level) {
  int64_t elevens = 1;
  int64_t tens = 1;
  for (int32_t step = 1; step < level; ++step) {
    elevens *= 11;
    tens *= 10;
  }
  const auto grow = [&](int32_t value) { return static_cast<int32_t>(value * elevens / tens); };
  return {grow(initial.health), grow(initial.attack), grow(initial.defence)};
}

/// Where a kind appears: on the caves from `first` to `last`, counting from 0, and how many on
/// each.
struct Spawn {
  int32_t first;
  int32_t last;
  int32_t least;
  int32_t most;
};

enum class Colour { plain, red, green, yellow, blue, magenta, cyan };

struct MonsterKind {
  const char* name;
  Colour colour;
  Spawn spawn;
  /// In its first cave. It grows by a level with each cave below that.
  Stats stats;
  int32_t experience;
};

inline constexpr std::array<MonsterKind, 5> monster_kinds{{
    {"rat", Colour::yellow, {0, 3, 3, 5}, {14, 8, 2}, 3},
    {"goblin", Colour::green, {0, 6, 2, 3}, {22, 11, 6}, 5},
    {"orc", Colour::red, {3, 9, 2, 3}, {34, 14, 10}, 9},
    {"wraith", Colour::cyan, {6, 9, 2, 3}, {36, 21, 14}, 13},
    {"troll", Colour::magenta, {8, 9, 1, 2}, {90, 27, 18}, 25},
}};

struct PotionKind {
  const char* name;
  Colour colour;
  Spawn spawn;
  /// The share of full health that it gives back, in percent.
  int32_t heals;
  /// The blows that it doubles.
  int32_t fury;
};

inline constexpr std::array<PotionKind, 3> potion_kinds{{
    {"healing potion", Colour::red, {0, 9, 2, 4}, 40, 0},
    {"elixir", Colour::yellow, {2, 9, 0, 2}, 100, 0},
    {"fury potion", Colour::magenta, {1, 9, 0, 2}, 0, 8},
}};

}  // namespace rpg
