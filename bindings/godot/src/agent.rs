//! The resource that describes who walks a path or a distance field.

use everdelve::nav::{
    Agent, AnyAngleQuery, Corners, FieldQuery, KindCost, Moves, PathOptions, PathQuery,
};
use everdelve::{Point, Rect, Vec2};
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
    /// The radius of its round body on an any-angle path, in tiles.
    #[export(range = (0.0, 16.0, 0.01))]
    radius: f64,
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
    /// How many tiles from its goal or target it may stop, along each axis and whatever lies between.
    #[export(range = (0.0, 1024.0))]
    reach: i64,
    /// The share by which a path may cost more than the cheapest. 0.5 makes long searches many times
    /// faster.
    #[export]
    max_excess: f32,

    /// Every tile that it can enter costs 1.
    #[export_group(name = "Distance fields")]
    #[export]
    ignore_costs: bool,
    /// Tiles farther than this count as unreachable. With 0 there is no limit.
    #[export]
    max_distance: f32,
    /// Above 0, makes fields that lead downhill to safety. The more it is above 1, the more a far
    /// exit beats a near corner. 1.2 suits most games.
    #[export(range = (0.0, 16.0, 0.01))]
    flee: f32,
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

/// An agent's options, in the form that each search takes.
pub struct Queries<'a> {
    pub path: PathQuery<'a>,
    pub path_options: PathOptions<'a>,
    pub any_angle: AnyAngleQuery<'a>,
    pub field: FieldQuery<'a>,
    pub flee: Option<f32>,
}

impl Default for Queries<'_> {
    fn default() -> Self {
        Self {
            path: PathQuery::new(Point::default(), Point::default()),
            path_options: PathOptions::default(),
            any_angle: AnyAngleQuery::new(Vec2::default(), Vec2::default(), 0.0),
            field: FieldQuery::new(Rect::default()),
            flee: None,
        }
    }
}

/// Lends `search` an agent's queries, whose start, goal and area are still to be set. Null stands
/// for the default agent.
pub fn with_queries<R>(
    agent: Option<Gd<EverdelveAgent>>,
    search: impl FnOnce(Queries) -> Result<R>,
) -> Result<R> {
    let plain = Queries::default();
    let Some(given) = agent else { return search(plain) };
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
    let EverdelveAgent { radius, reach, max_excess, flee, .. } = *given;
    let Agent { costs, blocked, .. } = agent;
    let budget = (budget != 0).then_some(int!(budget));
    let field = FieldQuery {
        area: Rect::default(),
        agent,
        ignores_costs: given.ignore_costs,
        max_distance: (max_distance != 0.0).then_some(max_distance),
    };
    search(Queries {
        path: PathQuery { agent, budget, prepared, partial, turns_only, ..plain.path },
        path_options: PathOptions { targets: &[], reach: int!(reach), max_excess },
        any_angle: AnyAngleQuery {
            radius,
            costs,
            blocked,
            budget,
            prepared,
            partial,
            ..plain.any_angle
        },
        field,
        flee: (flee != 0.0).then_some(flee),
    })
}

fn kind_cost((kind, cost): (Variant, Variant)) -> Result<KindCost> {
    let (Ok(kind), Ok(cost)) = (kind.try_to::<i64>(), cost.try_to::<i64>()) else {
        return Err(Failure::argument(format!("`costs` has {kind}: {cost}, but takes integers")));
    };
    Ok(KindCost { kind: int!(kind), cost: int!(cost) })
}
