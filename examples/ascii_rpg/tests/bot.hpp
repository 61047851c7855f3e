// A simple player. It knows the whole cave, and acts only as a person can.
#pragma once

#include "game.hpp"
#include "must.hpp"

namespace rpg::bot {

/// Takes one step towards a tile, which is a blow if a monster is in the way.
inline void approach(Game& game, evd::Point goal) {
  const evd::Point here = game.player().position;
  const evd::Point next =
      must(game.world().find_path({game.cave().depth, here, goal})).points.at(1);
  if (next.x != here.x) return game.step(next.x > here.x ? EVD_EAST : EVD_WEST);
  game.step(next.y > here.y ? EVD_SOUTH : EVD_NORTH);
}

/// One turn: drinks when hurt, strikes back when touched, and otherwise makes for `goal`.
inline void act(Game& game, evd::Point goal) {
  const Player& player = game.player();
  const bool hurt = player.health() * 2 < player.stats().health;
  for (size_t kind = 0; hurt && kind < potion_kinds.size(); ++kind) {
    if (player.potions[kind] > 0) return game.drink(kind);
  }
  for (const Monster& monster : game.cave().monsters) {
    const evd::Point at = monster.position;
    if (std::abs(at.x - player.position.x) + std::abs(at.y - player.position.y) == 1) goal = at;
  }
  approach(game, goal);
}

/// Acts until `done` or the game's end. A bot that is stuck throws.
template <class Goal, class Done>
void pursue(Game& game, Goal goal, Done done) {
  for (int turn = 0; game.state() == State::playing && !done(); ++turn) {
    if (turn == 20000) throw std::runtime_error("the bot is stuck");
    act(game, goal());
  }
}

inline void walk_to(Game& game, evd::Point tile) {
  pursue(
      game, [&] { return tile; }, [&] { return game.player().position == tile; });
}

inline void take(Game& game, const EvdObject& stairs) {
  walk_to(game, stairs.position);
  game.take_stairs();
}

/// Picks up every potion, then kills every monster.
inline void clear_cave(Game& game) {
  const Cave& cave = game.cave();
  while (game.state() == State::playing && !cave.potions.empty()) {
    walk_to(game, cave.potions[0].position);
  }
  pursue(
      game, [&] { return cave.monsters[0].position; }, [&] { return cave.monsters.empty(); });
}

}  // namespace rpg::bot
