// Wave function collapse: tilesets, rules, constraints and endless planes.
#pragma once

#include "calls.hpp"

namespace evd::wfc {

using Ids = Span<const uint16_t>;

/// A tileset under construction.
class Tileset : public detail::Owner<EvdWfcTileset, evd_wfc_tileset_destroy> {
 public:
  using Owner::Owner;

  static Result<Tileset> create() { return detail::create<Tileset>(evd_wfc_tileset_create); }

  Status add_tile(Text name, Text symmetry = {}, double weight = 1) {
    return evd_wfc_tileset_add_tile(handle(), name, symmetry, weight);
  }
  Status set_socket(Text tile, uint32_t side, Text socket) {
    return evd_wfc_tileset_set_socket(handle(), tile, side, socket);
  }
  Status allow(Text tile, uint32_t side, Text neighbour) {
    return evd_wfc_tileset_allow(handle(), tile, side, neighbour);
  }
  Status set_walkable(Text tile, uint32_t sides) {
    return evd_wfc_tileset_set_walkable(handle(), tile, sides);
  }
};

/// Demands on a result, all of which hold together.
class Constraints : public detail::Owner<EvdWfcConstraints, evd_wfc_constraints_destroy> {
 public:
  using Owner::Owner;

  static Result<Constraints> create() {
    return detail::create<Constraints>(evd_wfc_constraints_create);
  }

  Status fix(uint32_t x, uint32_t y, uint32_t z, uint16_t id) {
    return evd_wfc_constraints_fix(handle(), x, y, z, id);
  }
  Status allow(const EvdWfcBox& cells, Ids ids) {
    return evd_wfc_constraints_allow(handle(), &cells, ids.data(), ids.size());
  }
  Status forbid(const EvdWfcBox& cells, Ids ids) {
    return evd_wfc_constraints_forbid(handle(), &cells, ids.data(), ids.size());
  }
  Status border(uint32_t sides, Ids ids) {
    return evd_wfc_constraints_border(handle(), sides, ids.data(), ids.size());
  }
  Status count(Ids ids, uint32_t least, uint32_t most = UINT32_MAX) {
    return evd_wfc_constraints_count(handle(), ids.data(), ids.size(), least, most);
  }
  Status set_walkable(uint16_t id, uint32_t sides) {
    return evd_wfc_constraints_set_walkable(handle(), id, sides);
  }
  Status connect() { return evd_wfc_constraints_connect(handle()); }
};

/// What to solve. To constrain it, set `constraints` to a `Constraints::handle()`.
struct Query : EvdWfcQuery {
  Query() : EvdWfcQuery() { evd_wfc_query_init(this, sizeof(EvdWfcQuery)); }
};

/// How to learn from a sample.
struct SampleQuery : EvdWfcSampleQuery {
  SampleQuery() : EvdWfcSampleQuery() {
    evd_wfc_sample_query_init(this, sizeof(EvdWfcSampleQuery));
  }
};

/// Rules, which never change. Any number of threads may solve with them at once.
class Rules : public detail::Owner<EvdWfcRules, evd_wfc_rules_destroy> {
 public:
  using Owner::Owner;

  static Result<Rules> from_xml(Text xml, Text subset = {}) {
    return detail::create<Rules>(evd_wfc_rules_from_xml, xml, subset);
  }
  static Result<Rules> from_toml(Text toml, Text subset = {}) {
    return detail::create<Rules>(evd_wfc_rules_from_toml, toml, subset);
  }
  static Result<Rules> from_tileset(const Tileset& tileset) {
    return detail::create<Rules>(evd_wfc_rules_from_tileset, tileset.handle());
  }
  static Result<Rules> from_sample(Ids values, uint32_t width, const SampleQuery& query = {}) {
    return detail::create<Rules>(evd_wfc_rules_from_sample, values.data(), values.size(), width,
                                 &query);
  }
  static Result<Rules> from_text(Text sample, const SampleQuery& query = {}) {
    return detail::create<Rules>(evd_wfc_rules_from_text, sample, &query);
  }

  Result<EvdWfcRulesInfo> get_info() const {
    return detail::get<EvdWfcRulesInfo>(evd_wfc_rules_get_info, handle());
  }
  Result<List<EvdWfcVariant>> read_variants() const {
    return detail::read_list(List<EvdWfcVariant>(), evd_wfc_rules_read_variants, handle());
  }
  Result<std::string> get_tile_name(uint32_t tile) const {
    return detail::read_text(evd_wfc_rules_get_tile_name, handle(), tile);
  }
  Result<List<uint16_t>> find_ids(Text name) const {
    return detail::read_list(List<uint16_t>(), evd_wfc_rules_find_ids, handle(), name);
  }
  Result<List<uint16_t>> read_neighbours(uint16_t id, uint32_t side) const {
    return detail::read_list(List<uint16_t>(), evd_wfc_rules_read_neighbours, handle(), id, side);
  }

  /// The cell x, y, z is at `(z * height + y) * width + x`. Outcomes, each with a message:
  /// EVD_IMPOSSIBLE and EVD_BUDGET_SPENT.
  Result<List<uint16_t>> solve(const Query& query, List<uint16_t>&& reuse = {}) const {
    const int64_t rows = query.depth <= EVD_WFC_MAX_CELLS ? int64_t{query.height} * query.depth : 0;
    const uint32_t capacity = detail::fit(reuse, query.width, rows, EVD_WFC_MAX_CELLS);
    const EvdStatus code = evd_wfc_solve(handle(), &query, reuse.data(), capacity);
    if (code == EVD_OK) return {code, std::move(reuse)};
    reuse.clear();
    return {Status(code, last_error()), std::move(reuse)};
  }
};

/// A solved plane without edges.
class Endless : public detail::Owner<EvdWfcEndless, evd_wfc_endless_destroy> {
 public:
  using Owner::Owner;

  /// Outcomes, each with a message: EVD_IMPOSSIBLE and EVD_BUDGET_SPENT.
  static Result<Endless> create(const Rules& rules, const Query& query = {}) {
    auto endless = detail::create<Endless>(evd_wfc_endless_create, rules.handle(), &query);
    if (endless.code() > 0) return Status(endless.code(), last_error());
    return endless;
  }

  Result<Grid<uint16_t>> read_tiles(Rect area, Grid<uint16_t>&& reuse = {}) const {
    return detail::read_grid(std::move(reuse), area, evd_wfc_endless_read_tiles, handle(), &area);
  }
};

}  // namespace evd::wfc
