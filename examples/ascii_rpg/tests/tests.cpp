// Plays the rules without a screen. The argument is a file to use for saves.
#include <fstream>
#include <set>
#include <sstream>

#include "../../../bindings/cpp/tests/expect.hpp"
#include "bot.hpp"

namespace {

using namespace rpg;

std::string save_path;

/// Everything in the current cave that must persist.
std::string describe_cave(const Game& game) {
  std::ostringstream out;
  for (const Monster& monster : game.cave().monsters) {
    out << monster.kind->name << monster.id << ' ' << monster.position.x << ','
        << monster.position.y << ' ' << monster.wounds << '\n';
  }
  for (const Potion& potion : game.cave().potions) out << potion.id << ' ' << potion.kind << '\n';
  out << game.player().explored[game.cave().depth];
  return out.str();
}

Game saved_and_resumed(Game& game) {
  game.save(save_path);
  return Game::resume(save_path);
}

bool has_wounded_monster(const Game& game) {
  for (const Monster& monster : game.cave().monsters) {
    if (monster.wounds > 0) return true;
  }
  return false;
}

void levels_and_stats_follow_the_formula() {
  const int32_t needed[] = {10, 30, 60, 100, 150, 210, 280, 360, 450};
  for (int32_t level = 2; level <= 10; ++level) {
    EXPECT(level_for(needed[level - 2] - 1) == level - 1 && level_for(needed[level - 2]) == level);
  }
  EXPECT(level_for(0) == 1 && level_for(99999) == 10);
  // 1.1^9 is 2.357947691. Truncating at each level would give 233, 19 and 5.
  const Stats top = grown({100, 10, 5}, 10);
  EXPECT(top.health == 235 && top.attack == 23 && top.defence == 11);
  EXPECT(grown({100, 10, 5}, 1).health == 100 && grown({1000, 0, 0}, 4).health == 1331);
}

void every_cave_is_stocked_from_the_tables() {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const Game game = Game::begin(seed);
    for (int32_t depth = 0; depth < cave_count; ++depth) {
      const Cave cave(game.world(), depth);
      EXPECT(cave.entrance.id != 0 && cave.exit.id != 0 && !cave.potions.empty());
      for (const MonsterKind& kind : monster_kinds) {
        int32_t count = 0;
        for (const Monster& monster : cave.monsters) count += monster.kind == &kind;
        const bool lives_here = depth >= kind.spawn.first && depth <= kind.spawn.last;
        EXPECT(lives_here ? count >= kind.spawn.least && count <= kind.spawn.most : count == 0);
      }
    }
  }
}

void the_first_entrance_is_blocked() {
  Game game = Game::begin(1);
  EXPECT(game.player().position == game.cave().entrance.position);
  game.take_stairs();
  EXPECT(game.state() == State::playing && game.player().depth == 0);
  EXPECT(mentions(game.log().back(), "blocked"));
}

void only_monsters_that_see_the_player_chase() {
  Game game = Game::begin(2);
  const auto distance = [&](evd::Point tile) {
    return game.world().find_path({0, tile, game.player().position})->cost;
  };
  const Monster& hunter = game.cave().monsters.at(0);
  bot::pursue(
      game, [&] { return hunter.position; }, [&] { return game.sees(hunter.position); });

  int chases = 0;
  for (int turn = 0; turn < 1000 && game.state() == State::playing; ++turn) {
    const std::vector<Monster> before = game.cave().monsters;
    game.wait();
    std::set<std::pair<int32_t, int32_t>> tiles{
        {game.player().position.x, game.player().position.y}};
    for (size_t i = 0; i < before.size(); ++i) {
      const evd::Point from = before[i].position;
      const evd::Point to = game.cave().monsters[i].position;
      EXPECT(tiles.insert({to.x, to.y}).second);
      if (from == to) continue;
      EXPECT(*game.world().get_line_of_sight(0, from, game.player().position));
      // A step round another monster may lead away.
      EXPECT(std::abs(distance(to) - distance(from)) == 1);
      chases += distance(to) < distance(from);
    }
  }
  EXPECT(chases > 0 && game.state() == State::dead && game.player().health() == 0);
  const evd::Point grave = game.player().position;
  for (uint32_t direction = 0; direction < 4; ++direction) game.step(direction);
  EXPECT(game.player().position == grave && game.log().back() == "You die.");
}

/// A walled room, with the player and two monsters on its middle row, after five turns. The row
/// passes over the exit at x = 10.
Game chase_in(evd::Rect room, int32_t player_x, std::array<int32_t, 2> monster_x) {
  evd::World world = must(evd::World::create(world_config(), 7));
  const Cave cave(world, 0);
  const int32_t y = room.y + room.height / 2;
  must(world.fill_tiles(0, {room.x - 1, room.y - 1, room.width + 2, room.height + 2},
                        EVD_TILE_WALL));
  must(world.fill_tiles(0, room, EVD_TILE_FLOOR));
  must(world.move_object(0, cave.entrance.id, {room.x, y}, 0));
  must(world.move_object(0, cave.exit.id, {10, y}, 0));
  for (size_t i = 0; i < cave.monsters.size(); ++i) {
    const int64_t id = cave.monsters[i].id;
    must(i < 2 ? world.move_object(0, id, {monster_x[i], y}, 0) : world.remove_object(0, id));
  }
  Player player;
  player.position = {player_x, y};
  must(world.set_game_data(player.to_bytes()));
  must(world.save_file(save_path));
  Game game = Game::resume(save_path);
  for (int turn = 0; turn < 5; ++turn) game.wait();
  return game;
}

void monsters_go_round_or_queue() {
  const auto gaps = [](const Game& game) {
    const evd::Point player = game.player().position;
    std::multiset<int32_t> steps;
    for (const Monster& monster : game.cave().monsters) {
      EXPECT(monster.position != game.cave().exit.position);
      steps.insert(std::abs(monster.position.x - player.x) +
                   std::abs(monster.position.y - player.y));
    }
    return steps;
  };
  constexpr evd::Rect hall{4, 4, 20, 7};
  constexpr evd::Rect corridor{4, 4, 20, 1};
  const std::multiset<int32_t> both_touch{1, 1};
  EXPECT(gaps(chase_in(hall, 15, {16, 17})) == both_touch);
  EXPECT(gaps(chase_in(hall, 9, {11, 7})) == both_touch);
  EXPECT(gaps(chase_in(hall, 10, {11, 12})) == both_touch);
  EXPECT(gaps(chase_in(corridor, 15, {16, 20})) == std::multiset<int32_t>{1, 2});
}

void potions_are_picked_up_and_drunk() {
  Game game = Game::begin(3);
  game.drink(0);
  EXPECT(mentions(game.log().back(), "no healing potion"));
  bot::clear_cave(game);
  const Player before = game.player();
  EXPECT(before.potions[0] > 0 && before.wounds > 0 && before.level() > 1);
  game.drink(0);
  EXPECT(game.player().potions[0] == before.potions[0] - 1);
  EXPECT(game.player().wounds == std::max(0, before.wounds - before.stats().health * 2 / 5));
}

/// Takes a potion, kills one monster, wounds another and runs for the exit. It fails if the wounded
/// one bars the way.
bool hit_and_run(Game& game) {
  const Cave& cave = game.cave();
  const size_t monsters = cave.monsters.size();
  bot::walk_to(game, cave.potions[0].position);
  const auto done = [&] { return cave.monsters.size() < monsters && has_wounded_monster(game); };
  bot::pursue(
      game, [&] { return cave.monsters[0].position; },
      [&] { return cave.monsters.empty() || done(); });
  while (game.state() == State::playing && done()) {
    if (game.player().position == cave.exit.position) return true;
    bot::approach(game, cave.exit.position);
  }
  return false;
}

void a_cave_is_found_as_it_was_left() {
  Game game = Game::begin(0);
  for (uint64_t seed = 1; !hit_and_run(game) && seed < 50; ++seed) game = Game::begin(seed);
  EXPECT(has_wounded_monster(game));
  EXPECT(describe_cave(saved_and_resumed(game)) == describe_cave(game));

  const evd::Point start = game.cave().entrance.position;
  const std::string left = describe_cave(game);
  game.take_stairs();
  EXPECT(game.player().depth == 1 && game.player().position == game.cave().entrance.position);

  game = saved_and_resumed(game);
  game.take_stairs();
  EXPECT(game.player().depth == 0 && game.player().position == game.cave().exit.position);
  EXPECT(describe_cave(game) == left);
  EXPECT(game.player().remembers(start) && !game.sees(start));
}

/// Clears each cave, and goes back up once from the fourth.
Game play_through(uint64_t seed, bool resume_in_each_cave) {
  Game game = Game::begin(seed);
  for (int32_t depth = 0; depth < cave_count; ++depth) {
    EXPECT(game.player().depth == depth && game.state() == State::playing);
    if (depth == 3) {
      bot::take(game, game.cave().entrance);
      EXPECT(game.player().depth == 2 && game.cave().monsters.empty());
      EXPECT(game.cave().potions.empty());
      bot::take(game, game.cave().exit);
    }
    if (resume_in_each_cave) game = saved_and_resumed(game);
    bot::clear_cave(game);
    bot::take(game, game.cave().exit);
  }
  return game;
}

void the_bot_wins_with_or_without_breaks() {
  for (uint64_t seed = 1; seed <= 2; ++seed) {
    const Game game = play_through(seed, false);
    EXPECT(game.state() == State::won && game.player().depth == 9 && game.player().level() >= 9);
    EXPECT(play_through(seed, true).player().to_bytes() == game.player().to_bytes());
  }
}

void a_bad_save_names_its_fault() {
  const auto refusal = []() -> std::string {
    try {
      Game::resume(save_path);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "";
  };
  must(must(evd::World::create("", 1)).save_file(save_path));
  EXPECT(mentions(refusal(), "no player"));
  std::ofstream(save_path) << "a shopping list";
  EXPECT(mentions(refusal(), "save"));
  std::remove(save_path.c_str());
  EXPECT(mentions(refusal(), save_path.c_str()));
}

}  // namespace

int main(int count, char** words) try {
  save_path = count > 1 ? words[1] : "test.save";
  levels_and_stats_follow_the_formula();
  every_cave_is_stocked_from_the_tables();
  the_first_entrance_is_blocked();
  only_monsters_that_see_the_player_chase();
  monsters_go_round_or_queue();
  potions_are_picked_up_and_drunk();
  a_cave_is_found_as_it_was_left();
  the_bot_wins_with_or_without_breaks();
  a_bad_save_names_its_fault();
  return verdict("ASCII RPG");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
