// The terminal: draws a game, and turns keys into commands. It changes nothing in the game.
#pragma once

#include "game.hpp"

namespace rpg {

struct Command {
  enum Kind { none, step, wait, drink, stairs, save, quit, hang_up };
  Kind kind;
  /// The direction of a step, or the kind of a potion.
  uint32_t choice = 0;
};

/// Owns the terminal while it lives.
class Screen {
 public:
  Screen();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  void draw(const Game& game);
  Command read_command();
};

}  // namespace rpg
