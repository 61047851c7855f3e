//! Flood fills the region that the goals lie in, a page at a time, so that the work depends on its
//! pages and not on its shape.

use std::array::from_fn;

use super::flood::AgentFlood;
use crate::grid::word::PageBits;
use crate::grid::{PAGE_SIZE, PagePos, Point, Rect, Tiles};
use crate::heap::Grow;
use crate::nav::moves::{Corners, STEPS};
use crate::nav::passable::part_on;
use crate::nav::resolved_agent::ResolvedAgent;

/// A page that the region reaches.
#[derive(Debug)]
struct Part {
    at: PagePos,
    visited: PageBits,
    /// The tiles to go on from. The part is queued while it has any.
    seeds: PageBits,
}

#[derive(Debug, Default)]
pub(crate) struct GoalRegion {
    parts: Vec<Part>,
    /// Each part's page and place, sorted.
    places: Vec<(PagePos, usize)>,
    queue: Vec<usize>,
}

impl GoalRegion {
    /// Floods from `goals`, and says whether that ended within `most_pages` and short of `start`.
    pub fn is_apart(
        &mut self,
        tiles: &impl Tiles,
        agent: &ResolvedAgent,
        (start, goals): (Point, &[Rect]),
        most_pages: usize,
        flood: &mut AgentFlood,
    ) -> bool {
        self.parts.clear();
        self.places.clear();
        self.queue.clear();
        // A small goal lies on up to four pages.
        if goals.iter().flat_map(|&goal| PagePos::covering(goal)).nth(4 * most_pages).is_some() {
            return false;
        }
        for &goal in goals {
            for page in PagePos::covering(goal) {
                self.seed(tiles, agent, page, part_on(page, goal));
            }
        }
        let mut head = 0;
        while let Some(&place) = self.queue.get(head) {
            head += 1;
            let Part { at, ref mut visited, ref mut seeds } = self.parts[place];
            let reached =
                flood.over_page(agent, &unvisited_tiles(tiles, agent, at, visited), seeds);
            (*visited, *seeds) = (from_fn(|y| visited[y] | reached[y]), [0; 64]);
            if at == PagePos::containing(start)
                && reached[(start.y & 63) as usize] >> (start.x & 63) & 1 == 1
            {
                return false;
            }
            let squeezes = agent.corners == Corners::Squeeze;
            for &side in &STEPS[..if squeezes { 8 } else { 4 }] {
                let next = PagePos::new(at.x + side.x, at.y + side.y);
                self.seed(tiles, agent, next, steps_across(&reached, side, squeezes));
                if self.parts.len() > most_pages {
                    return false;
                }
            }
        }
        true
    }

    /// The tiles that the last flood reached.
    pub fn pages(&self) -> impl Iterator<Item = (PagePos, PageBits)> {
        self.parts.iter().map(|part| (part.at, part.visited))
    }

    /// Queues those of `entered` that are open and unvisited.
    fn seed(&mut self, tiles: &impl Tiles, agent: &ResolvedAgent, at: PagePos, entered: PageBits) {
        if entered == [0; 64] {
            return;
        }
        let found = self.places.binary_search_by_key(&at, |&(at, _)| at);
        let visited = found.map_or(&[0; 64], |index| &self.parts[self.places[index].1].visited);
        let unvisited = unvisited_tiles(tiles, agent, at, visited);
        let fresh: PageBits = from_fn(|y| entered[y] & unvisited[y]);
        if fresh == [0; 64] {
            return;
        }
        let index = found.unwrap_or_else(|index| {
            self.places.insert(index, (at, self.parts.len()));
            self.parts.checked_push(Part { at, visited: [0; 64], seeds: [0; 64] });
            index
        });
        let place = self.places[index].1;
        let seeds = &mut self.parts[place].seeds;
        if *seeds == [0; 64] {
            self.queue.checked_push(place);
        }
        *seeds = from_fn(|y| seeds[y] | fresh[y]);
    }
}

fn unvisited_tiles(
    tiles: &impl Tiles,
    agent: &ResolvedAgent,
    at: PagePos,
    visited: &PageBits,
) -> PageBits {
    let open = agent.passable(tiles, at);
    from_fn(|y| open[y] & !visited[y])
}

/// The tiles of the page at `side` that are one step from `tiles`.
fn steps_across(tiles: &PageBits, side: Point, squeezes: bool) -> PageBits {
    let row = |y: i32| tiles.get(y as usize).copied().unwrap_or(0);
    let sideways = |row: u64| match side.x {
        1 => row >> 63,
        -1 => row << 63,
        _ => row << 1 | row >> 1,
    };
    from_fn(|y| {
        let y = y as i32 + side.y * PAGE_SIZE;
        let upright = row(y - 1) | row(y + 1);
        sideways(if squeezes { row(y) | upright } else { row(y) })
            | if side.x == 0 { upright } else { 0 }
    })
}
