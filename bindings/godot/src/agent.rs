//! The resource that describes who walks a path or a distance field.

use everdelve::nav::{Agent, Corners, FieldQuery, KindCost, Moves, PathQuery};
use everdelve::{Point, Rect};
use godot::prelude::*;

use crate::convert::{narrow, pick};
use crate::failure::{Failure, Result};
use crate::packed::points;

/// How something moves, and how its paths and distance fields are searched.
///
/// A step costs its length times the cost of the tile that it enters.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct EverdelveAgent {
    /// One of `Everdelve.MOVES_*`.
    #[export(enum = (Four, Eight, EightEqual))]
    moves: i64,
    /// One of the `CORNERS_*` constants: how close a diagonal step may come to walls.
    #[export(enum = (Avoid, Cut, Squeeze))]
    corners: i64,
    /// The side of the square that it covers. Its position is the top left tile.
    #[export(range = (1.0, 32.0))]
    #[init(val = 1)]
    size: i64,
    /// Tile kinds with a cost of their own, which makes them walkable, or `Everdelve.COST_BLOCKED`.
    #[export]
    costs: VarDictionary,
    /// Tiles that count as walls, as x, y pairs.
    #[var]
    blocked: PackedInt32Array,

    /// The most search steps to take. With 0, only an endless level limits the search.
    #[export_group(name = "Paths")]
    #[export]
    budget: i64,
    /// Keeps data beside the tiles that makes later long paths several times faster.
    #[export]
    prepared: bool,
    /// Where the goal is not reached, gives a path to the closest reachable tile.
    #[export]
    partial: bool,
    /// Gives the two ends and the turning points, in place of every tile.
    #[export]
    turns_only: bool,

    /// Every tile that it can enter costs 1.
    #[export_group(name = "Distance fields")]
    #[export]
    ignore_costs: bool,
    /// Tiles farther than this count as unreachable. With 0 there is no limit.
    #[export]
    max_distance: f32,
}

#[godot_api]
impl EverdelveAgent {
    /// A diagonal step needs both of its sides open.
    #[constant]
    const CORNERS_AVOID: i64 = 0;
    /// A diagonal step may brush one wall.
    #[constant]
    const CORNERS_CUT: i64 = 1;
    /// A diagonal step may slip between two walls.
    #[constant]
    const CORNERS_SQUEEZE: i64 = 2;
}

/// Lends `search` an agent's queries, whose start, goal and area are still to be set. Null stands
/// for the default agent.
pub fn with_queries<R>(
    agent: Option<Gd<EverdelveAgent>>,
    search: impl FnOnce(PathQuery, FieldQuery) -> Result<R>,
) -> Result<R> {
    let path = PathQuery::new(Point::default(), Point::default());
    let Some(given) = agent else { return search(path, FieldQuery::new(Rect::default())) };
    let given = given.bind();
    let costs = given.costs.iter_shared().map(kind_cost).collect::<Result<Vec<_>>>()?;
    let agent = Agent {
        moves: pick(given.moves, "moves", &[Moves::Four, Moves::Eight, Moves::EightEqual])?,
        corners: pick(given.corners, "corners", &[Corners::Avoid, Corners::Cut, Corners::Squeeze])?,
        size: narrow(given.size, "size")?,
        costs: &costs,
        blocked: &points(&given.blocked, "blocked")?,
    };
    let EverdelveAgent { budget, prepared, partial, turns_only, max_distance, .. } = *given;
    let budget = (budget != 0).then_some(int!(budget));
    let field = FieldQuery {
        area: Rect::default(),
        agent,
        ignores_costs: given.ignore_costs,
        max_distance: (max_distance != 0.0).then_some(max_distance),
    };
    search(PathQuery { agent, budget, prepared, partial, turns_only, ..path }, field)
}

fn kind_cost((kind, cost): (Variant, Variant)) -> Result<KindCost> {
    let (Ok(kind), Ok(cost)) = (kind.try_to::<i64>(), cost.try_to::<i64>()) else {
        return Err(Failure::argument(format!("`costs` has {kind}: {cost}, but takes integers")));
    };
    Ok(KindCost { kind: int!(kind), cost: int!(cost) })
}
