// A world's query structs, which start with the library's defaults, and its answers of several
// parts.
#pragma once

#include "buffers.hpp"

namespace evd {
namespace detail {

/// The fields that paths and distance fields share. Both spans must outlive the query's use.
template <class Raw>
struct AgentQuery : Raw {
  void set_costs(Span<const EvdKindCost> overrides) {
    this->costs = overrides.data();
    this->cost_count = overrides.size();
  }
  void set_blocked(Span<const Point> tiles) {
    this->blocked = tiles.data();
    this->blocked_count = tiles.size();
  }
};

}  // namespace detail

struct PathQuery : detail::AgentQuery<EvdPathQuery> {
  PathQuery(int32_t on_level, Point from, Point to) : AgentQuery() {
    evd_path_query_init(this, sizeof(EvdPathQuery));
    level = on_level;
    start = from;
    goal = to;
  }
};
static_assert(sizeof(PathQuery) == sizeof(EvdPathQuery), "a batch is passed as a C array");

struct FieldQuery : detail::AgentQuery<EvdFieldQuery> {
  FieldQuery(int32_t on_level, Rect over) : AgentQuery() {
    evd_field_query_init(this, sizeof(EvdFieldQuery));
    level = on_level;
    area = over;
  }
};

struct Viewer : EvdViewer {
  Viewer(int32_t on_level, Point at) : EvdViewer() {
    evd_viewer_init(this, sizeof(EvdViewer));
    level = on_level;
    position = at;
  }
};

struct Path {
  /// From the start to the goal, both included. Empty unless it was found or is partial.
  List<Point> points;
  double cost = 0;
  /// The search steps taken, as the budget counts them.
  uint32_t budget_used = 0;
};

/// The answers to a batch, in the order of its queries.
struct Paths {
  List<EvdPathResult> results;
  List<Point> points;

  Span<const Point> points_of(const EvdPathResult& result) const {
    return {points.data() + result.first, result.count};
  }
};

struct Outlines {
  List<EvdOutline> outlines;
  List<Point> corners;

  Span<const Point> corners_of(const EvdOutline& outline) const {
    return {corners.data() + outline.first, outline.count};
  }
};

/// Walkable regions, numbered from 1 to `count`. Other tiles have 0.
struct Regions : Grid<uint32_t> {
  uint32_t count = 0;
};

}  // namespace evd
