//! Who is moving: which steps it can take, and what each costs.

use crate::Result;
use crate::grid::{PagePos, Point, Tile, TileKinds};

/// The side of the largest agent, in tiles.
pub const MAX_AGENT_SIZE: u32 = 32;
/// The highest cost of a tile.
pub const MAX_COST: u32 = u16::MAX as u32;

/// The length of a straight step. With [`DIAGONAL`] it is a convergent of the square root of 2, so
/// sums of steps compare as the real lengths do until they differ by 80,782 diagonals.
pub(super) const STRAIGHT: u64 = 80_782;
/// The length of a diagonal step of [`Moves::Eight`].
pub(super) const DIAGONAL: u64 = 114_243;

/// One step each way. The straight steps come first, clockwise from north; diagonal `4 + n` lies
/// between straight steps `n` and `n + 1`.
pub(super) const STEPS: [Point; 8] = [
    Point::new(0, -1),
    Point::new(1, 0),
    Point::new(0, 1),
    Point::new(-1, 0),
    Point::new(1, -1),
    Point::new(1, 1),
    Point::new(-1, 1),
    Point::new(-1, -1),
];

/// The steps that an agent can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Straight steps only.
    #[default]
    Four,
    /// Diagonals too, at the square root of 2 times the cost.
    Eight,
    /// Diagonals too, at the cost of a straight step.
    EightEqual,
}

impl Moves {
    #[inline]
    pub(super) const fn metric(self) -> Metric {
        Metric {
            per_diagonal: [2 * STRAIGHT, DIAGONAL, STRAIGHT][self as usize] - STRAIGHT,
            per_step: STRAIGHT,
        }
    }
}

/// Measures ways over open ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metric {
    /// The length for each tile along the longer axis, and what each along the shorter adds.
    per_step: u64,
    per_diagonal: u64,
}

impl Metric {
    /// The length of the shortest way across `offset`.
    #[inline(always)]
    pub fn length(self, offset: Point) -> u64 {
        let (x, y) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        u64::from(x.max(y)) * self.per_step + u64::from(x.min(y)) * self.per_diagonal
    }

    /// The metric of ground where each tile costs `cost`.
    #[inline]
    pub fn scaled(self, cost: u64) -> Self {
        Self { per_step: self.per_step * cost, per_diagonal: self.per_diagonal * cost }
    }
}

/// What a diagonal step needs of the two tiles that it passes between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corners {
    /// Both are open.
    #[default]
    Avoid,
    /// At least one is open.
    Cut,
    /// Nothing: it may slip between two walls.
    Squeeze,
}

/// What one kind of tile costs this agent, whatever the config says.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindCost {
    /// The kind's number.
    pub kind: u32,
    /// From 1 to [`MAX_COST`], which also makes the kind walkable, or [`Self::BLOCKED`].
    pub cost: u32,
}

impl KindCost {
    /// The cost of a kind that the agent cannot enter.
    pub const BLOCKED: u32 = u32::MAX;

    /// Makes `kind` walkable at `cost`, or closes it with [`Self::BLOCKED`].
    pub const fn new(kind: Tile, cost: u32) -> Self {
        Self { kind: kind.0 as u32, cost }
    }
}

/// How something moves. A step costs its length times the cost of the tile that it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agent<'a> {
    /// The steps that it can take.
    pub moves: Moves,
    /// Whether its diagonal steps may brush walls.
    pub corners: Corners,
    /// The side of the square that it covers. Its position is the top left tile, and it pays for
    /// the dearest tile under it.
    pub size: u32,
    /// Overrides of the kinds' costs. Of two for one kind, the later counts.
    pub costs: &'a [KindCost],
    /// Tiles that count as walls for this query.
    pub blocked: &'a [Point],
}

impl Default for Agent<'_> {
    fn default() -> Self {
        Self { moves: Moves::Four, corners: Corners::Avoid, size: 1, costs: &[], blocked: &[] }
    }
}

/// The cost of each kind, with 0 for those that cannot be entered.
#[derive(Clone, Debug)]
pub(super) struct Costs {
    pub of_kind: [u16; 256],
    pub least: u64,
    pub most: u64,
}

impl Default for Costs {
    fn default() -> Self {
        Self { of_kind: [0; 256], least: 1, most: 1 }
    }
}

impl Costs {
    fn new(of_kind: [u16; 256]) -> Self {
        // Wrapping puts the closed kinds last.
        let least =
            of_kind.iter().fold(u16::MAX - 1, |least, cost| least.min(cost.wrapping_sub(1)));
        let most = of_kind.iter().fold(least + 1, |most, &cost| most.max(cost));
        Self { of_kind, least: u64::from(least) + 1, most: most.into() }
    }
}

/// An agent, checked and resolved against a world's kinds.
#[derive(Debug, Default)]
pub(super) struct Rules {
    pub moves: Moves,
    pub corners: Corners,
    pub size: i32,
    pub costs: Costs,
    /// Kinds that are walkable for this agent alone.
    pub opened: Vec<Tile>,
    /// Walkable kinds that this agent cannot enter.
    pub closed: Vec<Tile>,
    /// Sorted by page, and then by position.
    pub blocked: Vec<Point>,
    /// Whether `costs` holds the config's own, so that the next plain query can keep them.
    has_config_costs: bool,
}

impl Rules {
    /// Becomes the rules of `agent`.
    #[inline]
    pub fn set(&mut self, agent: &Agent, kinds: &TileKinds) -> Result<()> {
        ensure!(
            (1..=MAX_AGENT_SIZE).contains(&agent.size),
            Argument,
            "the agent's size is {}, but must be from 1 to {MAX_AGENT_SIZE}",
            agent.size
        );
        (self.moves, self.size) = (agent.moves, agent.size as i32);
        self.corners = if agent.moves == Moves::Four { Corners::Avoid } else { agent.corners };
        if !(self.has_config_costs && agent.costs.is_empty()) {
            self.set_costs(agent.costs, kinds)?;
        }
        self.blocked.clear();
        for tile in agent.blocked {
            self.blocked.push(tile.checked().map_err(|error| error.within("a blocked tile"))?);
        }
        self.blocked.sort_unstable_by_key(|&tile| (PagePos::containing(tile), tile));
        Ok(())
    }

    fn set_costs(&mut self, overrides: &[KindCost], kinds: &TileKinds) -> Result<()> {
        let mut of_kind = [0; 256];
        for (kind, traits) in kinds.iter().filter(|(_, traits)| traits.walkable) {
            of_kind[usize::from(kind.0)] = traits.cost;
        }
        for &KindCost { kind, cost } in overrides {
            ensure!(
                u8::try_from(kind).is_ok_and(|kind| kinds.is_declared(Tile(kind))),
                Argument,
                "a cost is given for tile kind {kind}, which the config does not declare"
            );
            ensure!(
                cost == KindCost::BLOCKED || (1..=MAX_COST).contains(&cost),
                Argument,
                "the cost of tile kind {kind} is {cost}, but must be from 1 to {MAX_COST}, or blocked"
            );
            ensure!(
                cost == KindCost::BLOCKED || kind != u32::from(Tile::VOID.0),
                Argument,
                "tile kind 0 is the void outside a level, and cannot be made walkable"
            );
            of_kind[kind as usize] = u16::try_from(cost).unwrap_or(0);
        }
        self.opened.clear();
        self.closed.clear();
        for (kind, traits) in kinds.iter() {
            match (traits.walkable, of_kind[usize::from(kind.0)]) {
                (false, 1..) => self.opened.push(kind),
                (true, 0) => self.closed.push(kind),
                _ => {}
            }
        }
        self.costs = Costs::new(of_kind);
        self.has_config_costs = overrides.is_empty();
        Ok(())
    }

    /// Makes every tile that the agent can enter cost 1.
    pub fn ignore_costs(&mut self) {
        if self.costs.most > 1 {
            self.costs = Costs::new(self.costs.of_kind.map(|cost| cost.min(1)));
            self.has_config_costs = false;
        }
    }

    /// Whether every tile that the agent can enter costs the same.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.costs.least == self.costs.most
    }

    /// Whether the agent can stand on exactly the walkable tiles.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.size == 1 && self.opened.len() + self.closed.len() + self.blocked.len() == 0
    }

    /// The same, for one page.
    #[inline]
    pub fn is_plain_on(&self, page: PagePos) -> bool {
        self.size == 1 && self.opened.len() + self.closed.len() + self.blocked_on(page).len() == 0
    }

    /// The blocked tiles of one page.
    #[inline]
    pub fn blocked_on(&self, page: PagePos) -> &[Point] {
        let rest =
            &self.blocked[self.blocked.partition_point(|&tile| PagePos::containing(tile) < page)..];
        &rest[..rest.partition_point(|&tile| PagePos::containing(tile) == page)]
    }

    /// Whether a search can jump from corner to corner, rather than go tile by tile.
    #[inline]
    pub fn jumps(&self) -> bool {
        self.is_uniform() && self.corners == Corners::Avoid
    }

    /// Which of [`STEPS`] are legal, given those that lead to an open tile. Both are bit masks.
    #[inline(always)]
    pub fn legal_steps(&self, open: u32) -> u32 {
        let straight = open & 15;
        let next = (straight >> 1 | straight << 3) & 15;
        let diagonal = match (self.moves, self.corners) {
            (Moves::Four, _) => 0,
            (_, Corners::Avoid) => straight & next,
            (_, Corners::Cut) => straight | next,
            (_, Corners::Squeeze) => 15,
        };
        straight | open & diagonal << 4
    }

    /// The length of each of [`STEPS`].
    #[inline]
    pub fn step_lengths(&self) -> [u64; 8] {
        STEPS.map(|step| self.moves.metric().length(step))
    }
}
