#include "player.hpp"

#include <sstream>
#include <stdexcept>

#include "cave.hpp"

namespace rpg {
namespace {

/// The one list of what is saved.
template <class AnyPlayer, class Visit>
void for_each_field(AnyPlayer& player, Visit visit) {
  for (auto* number : {&player.depth, &player.position.x, &player.position.y, &player.experience,
                       &player.wounds, &player.fury}) {
    visit(*number);
  }
  visit(player.rolls);
  for (auto& count : player.potions) visit(count);
  for (auto& tiles : player.explored) visit(tiles);
}

size_t index_of(evd::Point tile) { return static_cast<size_t>(tile.y) * cave_width + tile.x; }

}  // namespace

bool Player::remembers(evd::Point tile) const {
  return evd::contains(cave_area, tile) && explored[depth][index_of(tile)];
}

void Player::remember(evd::Point tile) {
  if (evd::contains(cave_area, tile)) explored[depth].set(index_of(tile));
}

evd::List<uint8_t> Player::to_bytes() const {
  std::ostringstream out;
  for_each_field(*this, [&](const auto& field) { out << field << ' '; });
  const std::string text = out.str();
  return {text.begin(), text.end()};
}

Player Player::from_bytes(const evd::List<uint8_t>& bytes) {
  std::istringstream in(std::string(bytes.begin(), bytes.end()));
  Player player;
  for_each_field(player, [&](auto& field) { in >> field; });
  if (!in || player.depth < 0 || player.depth >= cave_count || player.wounds < 0 ||
      player.health() <= 0 || !evd::contains(cave_area, player.position)) {
    throw std::runtime_error("the save holds no player of this game");
  }
  return player;
}

}  // namespace rpg
