//! The shortest tunnel out of a pocket: a breadth-first search that moves whole words at a time.

use crate::grid::{BitGrid, Direction, Patch};

/// Scratch space for tunnels.
#[derive(Debug, Default)]
pub(super) struct Tunneller {
    /// Every tile searched, layer after layer.
    searched: Vec<Patch>,
    /// Where each layer starts in `searched`.
    layers: Vec<usize>,
    dug: Vec<Patch>,
}

impl Tunneller {
    /// The tiles of a tunnel, two wide, through `diggable` from `pocket` to the nearest tile outside
    /// it that `goal` gives for a word. `diggable` is left as it was.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        pocket: &[Patch],
        diggable: &mut BitGrid,
        goal: impl Fn(usize) -> u64,
    ) -> Option<&[Patch]> {
        let end = self.search(pocket, diggable, goal);
        for patch in &self.searched {
            diggable.words_mut()[patch.word] |= patch.bits;
        }
        self.trace_back(end?, diggable);
        Some(&self.dug)
    }

    /// Takes layer after layer out of `diggable`, and returns the first goal tile that it meets.
    #[inline(always)]
    fn search(
        &mut self,
        pocket: &[Patch],
        diggable: &mut BitGrid,
        goal: impl Fn(usize) -> u64,
    ) -> Option<Patch> {
        let stride = diggable.stride();
        let free = diggable.words_mut();
        self.searched.clear();
        self.layers.clear();
        for &Patch { word, bits } in pocket {
            let bits = bits & free[word];
            free[word] ^= bits;
            self.searched.push(Patch { word, bits });
        }
        let mut layer = 0..self.searched.len();
        while !layer.is_empty() {
            self.layers.push(layer.start);
            for index in layer.clone() {
                for Patch { word, bits } in self.searched[index].neighbours(stride) {
                    let Some(rock) = free.get_mut(word).filter(|rock| **rock & bits != 0) else {
                        continue;
                    };
                    let bits = bits & *rock;
                    if let hit @ 1.. = bits & goal(word) {
                        self.layers.push(layer.end);
                        return Some(Patch { word, bits: hit & hit.wrapping_neg() });
                    }
                    *rock ^= bits;
                    self.searched.push(Patch { word, bits });
                }
            }
            layer = layer.end..self.searched.len();
        }
        None
    }

    #[inline(always)]
    fn trace_back(&mut self, mut tile: Patch, diggable: &BitGrid) {
        self.dug.clear();
        for (step, layer) in self.layers.windows(2).enumerate().rev() {
            let around = tile.neighbours(diggable.stride());
            let mut touching = self.searched[layer[0]..layer[1]].iter().filter_map(|patch| {
                let bits = around.iter().fold(0, |bits, near| {
                    if near.word == patch.word { bits | near.bits } else { bits }
                });
                (bits & patch.bits != 0).then_some(Patch { bits: bits & patch.bits, ..*patch })
            });
            // Changing the choice every few steps bends a long tunnel, where one choice would give an L.
            let choice = if step % 7 < 3 { touching.next() } else { touching.next_back() };
            let Patch { word, bits } = choice.expect("each layer grew out of the one before");
            tile = Patch { word, bits: bits & bits.wrapping_neg() };
            self.dug.push(tile);
            for at in tile.points(diggable) {
                let beside = [Direction::East, Direction::South].map(|side| at.step(side));
                self.dug.extend(
                    beside
                        .into_iter()
                        .filter(|&at| diggable.get(at))
                        .map(|at| Patch::of(diggable, at)),
                );
            }
        }
    }
}
