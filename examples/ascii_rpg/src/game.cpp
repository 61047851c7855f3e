#include "game.hpp"

#include <algorithm>
#include <cstdlib>

#include "must.hpp"

namespace rpg {
namespace {

using std::to_string;

constexpr size_t log_length = 20;
/// The most extra steps that a monster takes to go round others. Past that, it queues.
constexpr float longest_detour = 8;

evd::World create_world(uint64_t seed) { return must(evd::World::create(world_config(), seed)); }

bool touches(evd::Point a, evd::Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y) == 1; }

template <class T>
void erase(std::vector<T>& entities, const T& entity) {
  entities.erase(entities.begin() + (&entity - entities.data()));
}

}  // namespace

Game::Game(evd::World world, const Player& player)
    : world_(std::move(world)), player_(player), cave_(world_, player.depth) {
  look();
}

Game Game::begin(uint64_t seed) {
  evd::World world = create_world(seed);
  Player player;
  player.position = must(world.get_start(0));
  Game game(std::move(world), player);
  game.say("Rocks fall behind you. The only way out is the exit of cave " + to_string(cave_count) +
           ".");
  return game;
}

Game Game::resume(const std::string& path) {
  evd::World world = must(evd::World::load_file(path));
  const Player player = Player::from_bytes(must(world.get_game_data()));
  Game game(std::move(world), player);
  game.say("Welcome back.");
  return game;
}

void Game::save(const std::string& path) {
  cave_.store(world_);
  must(world_.set_game_data(player_.to_bytes()));
  must(world_.save_file(path));
}

void Game::step(uint32_t direction) {
  constexpr std::array<evd::Point, 4> offsets{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const evd::Point offset = offsets.at(direction);
  const evd::Point target{player_.position.x + offset.x, player_.position.y + offset.y};
  if (state_ != State::playing || !cave_.is_floor(target)) return;
  if (Monster* monster = find_at(cave_.monsters, target)) {
    strike(*monster);
  } else {
    player_.position = target;
    look();
    inspect_tile();
  }
  move_monsters();
}

void Game::wait() {
  if (state_ == State::playing) move_monsters();
}

void Game::drink(size_t potion_kind) {
  if (state_ != State::playing) return;
  const PotionKind& potion = potion_kinds.at(potion_kind);
  const std::string name = potion.name;
  if (player_.potions[potion_kind] <= 0) return say("You have no " + name + ".");
  const int32_t healed = std::min(player_.wounds, player_.stats().health * potion.heals / 100);
  if (healed == 0 && potion.fury == 0) return say("You are not hurt.");

  --player_.potions[potion_kind];
  player_.wounds -= healed;
  player_.fury += potion.fury;
  say("You drink the " + name +
      (healed > 0 ? " and heal " + to_string(healed) + "." : ". Your blows count double."));
  move_monsters();
}

void Game::take_stairs() {
  if (state_ != State::playing) return;
  const bool down = player_.position == cave_.exit.position;
  if (!down && player_.position != cave_.entrance.position) return say("There are no stairs here.");

  const auto arrival =
      world_.get_stairs_destination(cave_.depth, down ? cave_.exit.id : cave_.entrance.id);
  must(arrival);
  if (arrival.code() == EVD_NONE) {
    if (down) state_ = State::won;
    return say(down ? "Daylight! You have won." : "The way back is blocked by rocks.");
  }
  cave_.store(world_);
  cave_ = Cave(world_, arrival->level);
  player_.depth = arrival->level;
  player_.position = arrival->position;
  look();
  say((down ? "You climb down to cave " : "You climb up to cave ") + to_string(cave_.depth + 1) +
      ".");
}

void Game::say(std::string message) {
  log_.push_back(std::move(message));
  if (log_.size() > log_length) log_.pop_front();
}

void Game::strike(Monster& monster) {
  const std::string name = monster.kind->name;
  int32_t damage = roll_damage(player_.stats(), monster.stats);
  if (player_.fury > 0) {
    --player_.fury;
    damage *= 2;
  }
  monster.wounds += damage;
  if (monster.wounds < monster.stats.health) {
    return say("You hit the " + name + " for " + to_string(damage) + ".");
  }

  const int32_t level = player_.level();
  player_.experience += monster.kind->experience;
  say("You kill the " + name + " and gain " + to_string(monster.kind->experience) + " experience.");
  if (player_.level() > level) say("You reach level " + to_string(player_.level()) + "!");
  must(world_.remove_object(cave_.depth, monster.id));
  erase(cave_.monsters, monster);
}

void Game::inspect_tile() {
  if (const Potion* potion = find_at(cave_.potions, player_.position)) {
    ++player_.potions[potion->kind];
    say(std::string("You pick up the ") + potion_kinds[potion->kind].name + ".");
    must(world_.remove_object(cave_.depth, potion->id));
    erase(cave_.potions, *potion);
  }
  if (player_.position == cave_.exit.position) say("The exit. Press Enter to take it.");
  if (player_.position == cave_.entrance.position) say("The entrance. Press Enter to go back.");
}

void Game::look() {
  view_ = must(
      world_.read_field_of_view(cave_.depth, player_.position, sight_radius, std::move(view_)));
  for (int32_t y = view_.area.y; y < view_.area.y + view_.area.height; ++y) {
    for (int32_t x = view_.area.x; x < view_.area.x + view_.area.width; ++x) {
      if (sees({x, y})) player_.remember({x, y});
    }
  }
}

void Game::move_monsters() {
  // Sight is symmetric, so the player's own view says who sees the player.
  const auto is_alert = [&](const Monster& monster) { return sees(monster.position); };
  if (std::none_of(cave_.monsters.begin(), cave_.monsters.end(), is_alert)) return;

  evd::FieldQuery query(cave_.depth, cave_area);
  const auto field = must(world_.read_distance_field(query, {&player_.position, 1}));
  for (Monster& monster : cave_.monsters) {
    if (!is_alert(monster)) continue;
    if (touches(monster.position, player_.position)) {
      const int32_t damage = roll_damage(monster.stats, player_.stats());
      player_.wounds = std::min(player_.wounds + damage, player_.stats().health);
      say(std::string("The ") + monster.kind->name + " hits you for " + to_string(damage) + ".");
      if (player_.health() == 0) {
        state_ = State::dead;
        return say("You die.");
      }
      continue;
    }
    // Monsters keep off the stairs, so that the player can always arrive.
    std::vector<evd::Point> taken;
    for (const evd::Point stairs : {cave_.entrance.position, cave_.exit.position}) {
      if (stairs != player_.position) taken.push_back(stairs);
    }
    for (const Monster& other : cave_.monsters) {
      if (&other != &monster) taken.push_back(other.position);
    }
    evd::PathQuery way_round(cave_.depth, monster.position, player_.position);
    way_round.set_blocked(taken);
    const evd::Path path = must(world_.find_path(way_round));
    if (path.points.size() > 1 && path.cost <= field.at(monster.position) + longest_detour) {
      monster.position = path.points[1];
    } else {
      query.set_blocked(taken);
      must(world_.follow_field(query, field, EVD_HEADING_TOWARDS, {&monster.position, 1}));
    }
  }
}

/// The attack less half the defence, give or take 2, and at least 1.
int32_t Game::roll_damage(const Stats& attacker, const Stats& defender) {
  const uint32_t bits =
      must(world_.get_tile_random(cave_.depth, player_.position, player_.rolls++));
  return std::max(1, attacker.attack - defender.defence / 2 + static_cast<int32_t>(bits % 5) - 2);
}

}  // namespace rpg
