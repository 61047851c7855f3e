// The rules. Nothing here draws or reads a key.
#pragma once

#include <deque>
#include <string>

#include "cave.hpp"
#include "player.hpp"

namespace rpg {

enum class State { playing, won, dead };

class Game {
 public:
  static Game begin(uint64_t seed);
  /// Throws with the cause if the file is missing, damaged or another game's.
  static Game resume(const std::string& path);
  /// Throws with the cause if the file cannot be written.
  void save(const std::string& path);

  // The player's actions. One that cannot be done takes no turn.

  /// Walks one tile in a direction (EVD_NORTH and so on), or strikes the monster there.
  void step(uint32_t direction);
  void wait();
  void drink(size_t potion_kind);
  void take_stairs();

  void say(std::string message);

  State state() const { return state_; }
  const Player& player() const { return player_; }
  const Cave& cave() const { return cave_; }
  const evd::World& world() const { return world_; }
  bool sees(evd::Point tile) const { return view_.at(tile) != 0; }
  /// The latest messages, oldest first.
  const std::deque<std::string>& log() const { return log_; }

 private:
  Game(evd::World world, const Player& player);

  void strike(Monster& monster);
  void inspect_tile();
  void look();
  void move_monsters();
  int32_t roll_damage(const Stats& attacker, const Stats& defender);

  evd::World world_;
  Player player_;
  Cave cave_;
  evd::Grid<uint8_t> view_;
  State state_ = State::playing;
  std::deque<std::string> log_;
};

}  // namespace rpg
