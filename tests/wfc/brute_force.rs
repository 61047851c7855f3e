//! On small random problems, the solver agrees with trying everything.

use everdelve::random::{Key, Stream};
use everdelve::wfc::{Constraints, Outcome, Query, Rules, Side, Sides, Symmetry, Tileset};

use crate::oracle::*;

struct Case {
    tiles: u16,
    /// By tile, side and neighbour.
    allowed: Vec<[Vec<bool>; 6]>,
    query: Query<'static>,
    /// A mask of tiles for each cell.
    masks: Vec<u32>,
    counts: Vec<(Vec<u16>, u32, u32)>,
    open: Option<Vec<u8>>,
}

impl Case {
    fn new(seed: u64, random: &mut Stream) -> Self {
        let tiles = random.between(2, 5) as u16;
        let size = [[3, 3, 1], [4, 3, 1], [1, 7, 1], [5, 2, 1], [2, 2, 2], [3, 1, 3]]
            [random.below(6) as usize];
        let sides = if size[2] > 1 { 6 } else { 4 };
        let wrap = [0, 1, 2].map(|axis| axis < sides / 2 && random.below(3) == 0);
        let query =
            Query { size, wrap, order: ORDERS[random.below(2) as usize], ..Query::new(seed, 0, 0) };
        let mut allowed = vec![[(); 6].map(|()| vec![false; tiles.into()]); tiles.into()];
        for tile in (0..tiles).map(usize::from) {
            for side in 0..sides {
                if !allowed[tile][side].contains(&true) || random.below(3) == 0 {
                    let other = random.below(tiles.into()) as usize;
                    allowed[tile][side][other] = true;
                    allowed[other][OPPOSITE[side]][tile] = true;
                }
            }
        }
        let cells: u32 = size.iter().product();
        let masks = (0..cells)
            .map(|_| if random.below(8) == 0 { random.below(32) | 1 } else { 31 })
            .collect();
        let count = |random: &mut Stream| {
            let least = random.below(cells / 2);
            (vec![random.below(tiles.into()) as u16], least, least + random.below(4))
        };
        let counts = (0..random.below(3)).map(|_| count(random)).collect();
        let side_mask = |tile: u16, random: &mut Stream| match random.below(3) {
            0 if tile > 0 => 0,
            1 => 63,
            _ => random.between(1, 63) as u8,
        };
        let open = random.coin().then(|| (0..tiles).map(|tile| side_mask(tile, random)).collect());
        Self { tiles, allowed, query, masks, counts, open }
    }

    fn allows(&self, a: u16, side: usize, b: u16) -> bool {
        self.allowed[usize::from(a)][side][usize::from(b)]
    }

    /// `padding` unusable tiles come first, which makes the solver's sets that much wider.
    fn rules(&self, padding: u16, random: &mut Stream) -> Rules {
        let mut tileset = Tileset::default();
        for tile in 0..padding {
            tileset.add_tile(&format!("pad{tile}"), Symmetry::Fixed, 1.0).unwrap();
            for side in &Side::ALL[..if self.query.size[2] > 1 { 6 } else { 4 }] {
                tileset.set_socket(&format!("pad{tile}"), *side, "pad").unwrap();
            }
        }
        for tile in 0..self.tiles {
            tileset.add_tile(&format!("t{tile}"), Symmetry::Fixed, random.below(4).into()).unwrap();
        }
        for (a, b) in (0..self.tiles).flat_map(|a| (0..self.tiles).map(move |b| (a, b))) {
            for side in (0..6).filter(|&side| self.allows(a, side, b)) {
                tileset.allow(&format!("t{a}"), Side::ALL[side], &format!("t{b}")).unwrap();
            }
        }
        tileset.rules(None).unwrap()
    }

    fn constraints(&self, padding: u16) -> Constraints {
        let mut constraints = Constraints::default();
        for (cell, mask) in self.masks.iter().enumerate() {
            let ids = (0..self.tiles).filter(|id| mask >> id & 1 == 1).map(|id| id + padding);
            constraints.allow(position(&self.query, cell), [1; 3], &ids.collect::<Vec<_>>());
        }
        for (ids, least, most) in &self.counts {
            constraints.count(&[ids[0] + padding], *least, *most);
        }
        for (id, &sides) in (padding..).zip(self.open.iter().flatten()) {
            constraints.set_walkable(id, Sides::from_bits(sides.into()).unwrap()).connect();
        }
        constraints
    }

    fn accepts(&self, ids: &[u16]) -> bool {
        all_fit(&self.query, ids, |a, side, b| self.allows(a, side, b))
            && ids.iter().zip(&self.masks).all(|(id, mask)| mask >> id & 1 == 1)
            && self
                .counts
                .iter()
                .all(|(of, least, most)| (*least..=*most).contains(&(count(ids, of) as u32)))
            && self
                .open
                .as_ref()
                .is_none_or(|open| is_connected(&self.query, ids, |id| open[usize::from(id)]))
    }

    fn can_complete(&self, ids: &mut Vec<u16>) -> bool {
        let cell = ids.len();
        if cell == self.masks.len() {
            return self.accepts(ids);
        }
        (0..self.tiles).any(|id| {
            ids.push(id);
            let fits = |side: usize| {
                let other = neighbour(&self.query, cell, side).and_then(|other| ids.get(other));
                other.is_none_or(|&other| self.allows(id, side, other))
            };
            let found = (0..6).all(fits) && self.can_complete(ids);
            ids.pop();
            found
        })
    }
}

#[test]
fn a_solution_is_found_exactly_when_one_exists() {
    let mut tally = [0; 2];
    for seed in 0..4000 {
        let mut random = Key::new(seed).stream();
        let case = Case::new(seed, &mut random);
        let padding = [62, 126, 190, 318].get(seed as usize % 16).copied().unwrap_or(0);
        let constraints = case.constraints(padding);
        let query = Query { constraints: Some(&constraints), ..case.query };
        let exists = case.can_complete(&mut Vec::new());
        match case.rules(padding, &mut random).solve(&query).unwrap() {
            Outcome::Solved(ids) => {
                let ids: Vec<u16> = ids.iter().map(|id| id - padding).collect();
                assert!(case.accepts(&ids), "case {seed} has an invalid result");
            }
            Outcome::Impossible(reason) => {
                assert!(!exists, "case {seed} is not impossible: {reason}")
            }
            Outcome::BudgetSpent => panic!("case {seed} spent its budget"),
        }
        tally[usize::from(exists)] += 1;
    }
    assert!(tally.iter().all(|&cases| cases > 1000), "{tally:?} cases are impossible and possible");
}

/// Random rules are far harder than drawn ones, so these go through repairs and restarts.
#[test]
fn results_of_hard_rules_on_larger_grids_are_valid() {
    let mut successes = 0;
    for seed in 0..300 {
        let mut random = Key::new(seed).named("large").stream();
        let mut case = Case::new(seed, &mut random);
        case.query.size = if case.query.size[2] > 1 { [8, 6, 6] } else { [24, 18, 1] };
        case.query.budget = Some(100_000);
        (case.masks, case.counts) =
            (vec![31; case.query.size.iter().product::<u32>() as usize], vec![]);
        let constraints = case.constraints(0);
        let query = Query { constraints: Some(&constraints), ..case.query };
        if let Outcome::Solved(ids) = case.rules(0, &mut random).solve(&query).unwrap() {
            assert!(case.accepts(&ids), "case {seed} has an invalid result");
            successes += 1;
        }
    }
    assert!(successes > 150, "only {successes} were solved");
}
