//! How an agent moves: the options that paths and distance fields share.

use std::mem::offset_of;

use crate::Result;
use crate::ffi::pointers::input_slice;
use crate::ffi::types::EvdPoint;
use crate::grid::Point;
use crate::nav::{self, Agent, Corners, KindCost, Moves};

/// Moves: straight steps only. The default.
pub const EVD_MOVES_FOUR: u32 = 0;
/// Moves: diagonals too, at the square root of 2 times the cost.
pub const EVD_MOVES_EIGHT: u32 = 1;
/// Moves: diagonals too, at the cost of a straight step.
pub const EVD_MOVES_EIGHT_EQUAL: u32 = 2;

/// Flag for paths and fields: a diagonal step may brush one wall. By default it needs both sides
/// open.
pub const EVD_PATH_CUT_CORNERS: u32 = 8;
/// Flag for paths and fields: a diagonal step may brush walls, and even slip between two.
pub const EVD_PATH_SQUEEZE: u32 = 16;

/// The side of the largest agent, in tiles.
pub const EVD_MAX_AGENT_SIZE: u32 = 32;
/// The highest cost of a tile.
pub const EVD_MAX_COST: u32 = 65535;
/// The cost of a kind that the agent cannot enter.
pub const EVD_COST_BLOCKED: u32 = 4294967295;

/// What one kind of tile costs in one query, whatever the config says.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EvdKindCost {
    /// A built-in or declared kind.
    pub kind: u32,
    /// From 1 to EVD_MAX_COST, which also makes the kind walkable, or EVD_COST_BLOCKED.
    pub cost: u32,
}

// The caller's arrays are read in place, which needs these pairs of types to be laid out alike.
const _: () = {
    assert!(
        size_of::<Point>() == size_of::<EvdPoint>()
            && align_of::<Point>() == align_of::<EvdPoint>()
    );
    assert!(offset_of!(Point, x) == offset_of!(EvdPoint, x));
    assert!(size_of::<KindCost>() == size_of::<EvdKindCost>());
    assert!(offset_of!(KindCost, cost) == offset_of!(EvdKindCost, cost));
    assert!(EVD_MAX_AGENT_SIZE == nav::MAX_AGENT_SIZE && EVD_MAX_COST == nav::MAX_COST);
    assert!(EVD_COST_BLOCKED == KindCost::BLOCKED);
};

/// An error if `flags` has any bits but the `known`.
#[inline]
pub(super) fn check_flags(flags: u32, known: u32) -> Result<()> {
    let unknown = flags & !known;
    ensure!(unknown == 0, Argument, "`flags` has bits that this query does not take: {unknown:#x}");
    Ok(())
}

/// The agent that a query describes. `own_flags` are those that its kind of query adds.
#[inline]
pub(super) unsafe fn agent<'a>(
    moves: u32,
    (flags, own_flags): (u32, u32),
    size: u32,
    (costs, cost_count): (*const EvdKindCost, u32),
    (blocked, blocked_count): (*const EvdPoint, u32),
) -> Result<Agent<'a>> {
    check_flags(flags, own_flags | EVD_PATH_CUT_CORNERS | EVD_PATH_SQUEEZE)?;
    let moves = match moves {
        EVD_MOVES_FOUR => Moves::Four,
        EVD_MOVES_EIGHT => Moves::Eight,
        EVD_MOVES_EIGHT_EQUAL => Moves::EightEqual,
        _ => return Err(error!(Argument, "`moves` is {moves}, which is not an EVD_MOVES value")),
    };
    let corners = match (flags & EVD_PATH_SQUEEZE, flags & EVD_PATH_CUT_CORNERS) {
        (0, 0) => Corners::Avoid,
        (0, _) => Corners::Cut,
        _ => Corners::Squeeze,
    };
    let costs = unsafe { input_slice(costs.cast(), cost_count, "costs") }?;
    let blocked = unsafe { input_slice(blocked.cast(), blocked_count, "blocked") }?;
    Ok(Agent { moves, corners, size, costs, blocked })
}
