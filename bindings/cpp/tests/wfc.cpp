// Wave function collapse, on rules small enough to know their solutions.
#include "suite.hpp"

namespace {

namespace wfc = evd::wfc;

/// Black and white may only touch each other, so each solution is a chessboard.
wfc::Rules chessboard() {
  wfc::Tileset tileset = *wfc::Tileset::create();
  EXPECT(tileset.add_tile("black", "X") && tileset.add_tile("white", "X", 2));
  EXPECT(tileset.allow("black", EVD_EAST, "white") && tileset.set_walkable("white", 5 | 10));
  return *wfc::Rules::from_tileset(tileset);
}

wfc::Query query_of(uint32_t width, uint32_t height, const wfc::Constraints& constraints = {}) {
  wfc::Query query;
  query.width = width;
  query.height = height;
  query.constraints = constraints.handle();
  return query;
}

void rules_are_described() {
  const wfc::Rules rules = chessboard();
  EXPECT(rules.get_info()->tile_count == 2 && *rules.get_tile_name(1) == "white");
  EXPECT(rules.read_variants()->at(1).weight == 2 && rules.read_variants()->at(1).walkable == 15);
  EXPECT(*rules.read_neighbours(0, EVD_SOUTH) == *rules.find_ids("white"));
  EXPECT(mentions(rules.find_ids("grey").message(), "grey"));
}

void a_solve_has_a_result_or_a_reason() {
  const wfc::Rules rules = chessboard();
  wfc::Constraints constraints = *wfc::Constraints::create();
  EXPECT(constraints.fix(1, 0, 0, 0));
  EXPECT(*rules.solve(query_of(3, 2, constraints)) == evd::List<uint16_t>{1, 0, 1, 0, 1, 0});

  EXPECT(constraints.fix(2, 0, 0, 0));
  const auto none = rules.solve(query_of(3, 2, constraints));
  EXPECT(none.code() == EVD_IMPOSSIBLE && !none.message().empty() && none->empty());

  wfc::Query huge = query_of(UINT32_MAX, UINT32_MAX);
  EXPECT(rules.solve(huge).code() == EVD_ERROR_LIMIT);
  huge.depth = UINT32_MAX;
  EXPECT(rules.solve(huge).failed());
}

void constraints_hold_together() {
  wfc::Tileset tileset = *wfc::Tileset::create();
  for (const char* name : {"rock", "path"}) {
    EXPECT(tileset.add_tile(name));
    for (uint32_t side = 0; side < 4; ++side) EXPECT(tileset.set_socket(name, side, "any"));
  }
  const uint16_t rock[] = {0};
  const uint16_t path[] = {1};
  wfc::Constraints constraints = *wfc::Constraints::create();
  EXPECT(constraints.border(1 << EVD_NORTH, rock) && constraints.count(path, 0, 3));
  EXPECT(constraints.allow({0, 1, 0, 1, 1, 1}, path));
  EXPECT(constraints.forbid({2, 1, 0, 1, 1, 1}, rock));
  EXPECT(constraints.set_walkable(1, EVD_WFC_AROUND) && constraints.connect());
  EXPECT(*wfc::Rules::from_tileset(tileset)->solve(query_of(3, 3, constraints)) ==
         evd::List<uint16_t>{0, 0, 0, 1, 1, 1, 0, 0, 0});
}

void rules_come_from_samples_and_xml() {
  wfc::SampleQuery pairs;
  pairs.pattern_size = 2;
  const uint16_t values[] = {7, 9, 9, 7};
  const auto learned = *wfc::Rules::from_sample(values, 2, pairs)->solve(query_of(4, 4));
  EXPECT(learned.at(0) + learned.at(1) == 16 && learned.at(0) == learned.at(5));
  EXPECT(wfc::Rules::from_text("ab\nba", pairs)->find_ids("b")->at(0) == 'b');
  const auto rules = wfc::Rules::from_xml(
      "<set><tiles><tile name='a' symmetry='X'/></tiles>"
      "<neighbors><neighbor left='a' right='a'/></neighbors></set>");
  EXPECT(*rules->get_tile_name(0) == "a");
}

void an_endless_plane_outlives_its_rules() {
  const wfc::Endless plane = *wfc::Endless::create(chessboard());
  const auto window = *plane.read_tiles({-5, 100, 8, 4});
  EXPECT(window.values.size() == 32 && window.at({-5, 100}) + window.at({-4, 100}) == 1);
  EXPECT(plane.read_tiles({2, 103, 4, 4})->at({2, 103}, 8) == window.at({2, 103}, 9));
}

}  // namespace

void test_wfc() {
  rules_are_described();
  a_solve_has_a_result_or_a_reason();
  constraints_hold_together();
  rules_come_from_samples_and_xml();
  an_endless_plane_outlives_its_rules();
}
