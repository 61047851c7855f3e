//! One set of rules, in the library's form and as plain lists for the peers and the checks.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::ptr::null;

use everdelve_benches::*;

pub struct Model {
    pub rules: EvdWfcRules,
    pub weights: Vec<f64>,
    /// By variant and side, from north clockwise.
    pub neighbours: Vec<[Vec<u16>; 4]>,
    /// A sample's 3x3 patterns, in order.
    pub patterns: Vec<[u16; 9]>,
}

pub fn public_xml(name: &str) -> CString {
    let folder = std::env::var("EVERDELVE_TEST_DATA")
        .expect("set EVERDELVE_TEST_DATA to the folder of public data");
    CString::new(std::fs::read(format!("{folder}/tilesets/{name}.xml")).unwrap()).unwrap()
}

impl Model {
    /// `"Knots"` or `"Knots/Standard"`.
    pub fn public(name: &str) -> Self {
        let (name, subset) = name.split_once('/').unwrap_or((name, ""));
        let (xml, subset, mut rules) =
            (public_xml(name), CString::new(subset).unwrap(), EvdWfcRules::default());
        call!(evd_wfc_rules_from_xml(xml.as_ptr(), subset.as_ptr(), &mut rules));
        Self::tiled(rules)
    }

    pub fn toml(text: &str) -> Self {
        let (toml, mut rules) = (CString::new(text).unwrap(), EvdWfcRules::default());
        call!(evd_wfc_rules_from_toml(toml.as_ptr(), null(), &mut rules));
        Self::tiled(rules)
    }

    fn tiled(rules: EvdWfcRules) -> Self {
        let (mut variants, mut count) = (vec![EvdWfcVariant::default(); 8192], 0);
        call!(evd_wfc_rules_read_variants(rules, variants.as_mut_ptr(), 8192, &mut count));
        variants.truncate(count as usize);
        let list = |id: u16, side: u32| {
            let (mut ids, mut count) = (vec![0; variants.len()], 0);
            call!(evd_wfc_rules_read_neighbours(
                rules,
                id,
                side,
                ids.as_mut_ptr(),
                ids.len() as u32,
                &mut count
            ));
            ids[..count as usize].to_vec()
        };
        let neighbours =
            (0..count as u16).map(|id| [0, 1, 2, 3].map(|side| list(id, side))).collect();
        Self {
            rules,
            weights: variants.iter().map(|variant| variant.weight).collect(),
            neighbours,
            patterns: vec![],
        }
    }

    /// A periodic sample with all 8 symmetries, which is learned here a second time for the peers.
    pub fn sample(text: &str) -> Self {
        let (sample, mut rules) = (CString::new(text).unwrap(), EvdWfcRules::default());
        call!(evd_wfc_rules_from_text(sample.as_ptr(), null(), &mut rules));
        let rows: Vec<&[u8]> =
            text.lines().filter(|line| !line.starts_with("//")).map(str::as_bytes).collect();
        let (width, height, mut counts) = (rows[0].len(), rows.len(), BTreeMap::new());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let mut square: [u16; 9] =
                std::array::from_fn(|i| rows[(y + i / 3) % height][(x + i % 3) % width].into());
            for turn in 0..8 {
                *counts.entry(square).or_insert(0.0) += 1.0;
                let places = if turn == 3 {
                    [2, 1, 0, 5, 4, 3, 8, 7, 6]
                } else {
                    [2, 5, 8, 1, 4, 7, 0, 3, 6]
                };
                square = places.map(|place| square[place]);
            }
        }
        let (patterns, weights): (Vec<[u16; 9]>, Vec<f64>) = counts.into_iter().unzip();
        let below = |a: &[u16; 9], b: &[u16; 9]| a[3..] == b[..6];
        let beside = |a: &[u16; 9], b: &[u16; 9]| (0..9).all(|i| i % 3 == 0 || a[i] == b[i - 1]);
        let list = |a: &[u16; 9], side: usize| {
            let fits = |b: &[u16; 9]| [below(b, a), beside(a, b), below(a, b), beside(b, a)][side];
            (0..).zip(&patterns).filter(|(_, b)| fits(b)).map(|(id, _)| id).collect()
        };
        let neighbours = patterns.iter().map(|a| [0, 1, 2, 3].map(|side| list(a, side))).collect();
        Self { rules, weights, neighbours, patterns }
    }

    /// The side of the grid of variants behind a result: patterns at the far edges show three cells.
    pub fn wave_side(&self, side: usize) -> usize {
        if self.patterns.is_empty() { side } else { side - 2 }
    }

    pub fn accepts_variants(&self, variants: &[u16], side: usize) -> bool {
        let fits = |cell: usize, direction: usize, next: usize| {
            let lists = self.neighbours.get(usize::from(variants[cell]));
            lists.is_some_and(|lists| lists[direction].binary_search(&variants[next]).is_ok())
        };
        (0..side * side).all(|cell| {
            (cell % side == side - 1 || fits(cell, 1, cell + 1))
                && (cell / side == side - 1 || fits(cell, 2, cell + side))
        })
    }

    pub fn accepts_ids(&self, ids: &[u16], side: usize) -> bool {
        if self.patterns.is_empty() {
            return self.accepts_variants(ids, side);
        }
        let mut corners = (0..side - 2).flat_map(|y| (0..side - 2).map(move |x| y * side + x));
        corners.all(|at| {
            self.patterns
                .binary_search(&std::array::from_fn(|i| ids[at + i / 3 * side + i % 3]))
                .is_ok()
        })
    }
}
