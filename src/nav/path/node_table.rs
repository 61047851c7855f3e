//! The open list and best costs of a search over jump points. Those are sparse, so a hash table
//! finds them: a word for every tile would outgrow the CPU's caches.

use super::node::Node;
use crate::grid::Point;
use crate::heap::{Grow, Reserve};
use crate::nav::bucket_queue::BucketQueue;
use crate::nav::moves::STRAIGHT;

/// A table up to this long has eight slots for each node, so that a lookup seldom needs a second.
/// A longer one may be half full.
const SPARSE_TABLE: usize = 1 << 18;
/// The cost of a node that a cheaper one has replaced, and of the dummy node that empty slots point
/// to.
const REPLACED: u64 = u64::MAX;
/// A multiplicative hash. Its steps along x and y are those of the R2 low-discrepancy sequence,
/// which keeps nearby tiles apart.
const HASH_FACTOR: u32 = 0xc13f_91e1;

#[derive(Debug, Default)]
pub(super) struct NodeTable {
    /// From [`Self::FIRST`]: every node that was the cheapest at its position when it was offered.
    pub nodes: Vec<Node>,
    /// The place of the cheapest node at each position, probed linearly. Its length is a power of
    /// two.
    slots: Vec<u32>,
    /// The table grows when there are more nodes than this, and `nodes` has room until then.
    most_nodes: usize,
    pub queue: BucketQueue<u32>,
}

impl NodeTable {
    /// The place of the node that the search starts from.
    pub const FIRST: usize = 1;

    /// Starts a search from `first`, whose key is the least that the whole path can cost.
    pub fn reset(&mut self, first: Node, key: u64) {
        let expected_nodes = (2 * key / STRAIGHT).clamp(128, 1 << 14) as usize;
        self.nodes.clear();
        self.nodes.push(Node::default().costing(REPLACED));
        self.slots.clear();
        self.slots.checked_resize(8 * expected_nodes.next_power_of_two(), 0);
        self.most_nodes = self.slots.len() / 8;
        self.nodes.checked_reserve(self.most_nodes);
        self.queue.reset(key, STRAIGHT / 4);
        self.offer(first, || key);
    }

    /// Queues a node if it is the cheapest at its position so far.
    #[inline(always)]
    pub fn offer(&mut self, node: Node, key: impl FnOnce() -> u64) {
        let slot = self.slot_of(node);
        let known = self.slots[slot] as usize;
        if node.cost < self.nodes[known].cost {
            let place = self.nodes.len() as u32;
            (self.nodes[known].cost, self.slots[slot]) = (REPLACED, place);
            self.nodes.push(node);
            self.queue.push(key(), place);
            if self.nodes.len() > self.most_nodes {
                self.grow();
            }
        }
    }

    /// Pops a node of the lowest estimated cost, with its index in the table.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, Node)> {
        loop {
            let place = self.queue.pop()? as usize;
            if self.nodes[place].cost != REPLACED {
                return Some((place, self.nodes[place]));
            }
        }
    }

    /// The place of the cheapest node at a position, or else 0, whose node costs more than any path.
    pub fn place_at(&self, at: Point) -> usize {
        self.slots[self.slot_of(Node::new(at, 0, 0, 0))] as usize
    }

    /// The slot that names the position of `node`, or else the empty one that would.
    fn slot_of(&self, node: Node) -> usize {
        let hash = u64::from(node.position().wrapping_mul(HASH_FACTOR));
        let mut slot = ((hash * self.slots.len() as u64) >> 32) as usize;
        loop {
            let known = self.slots[slot];
            // Each test alone is unpredictable, but together they nearly always pass.
            if (known == 0) | (self.nodes[known as usize].position() == node.position()) {
                return slot;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) {
        let length = self.slots.len() * if self.slots.len() < SPARSE_TABLE / 2 { 4 } else { 2 };
        self.most_nodes = length / if length <= SPARSE_TABLE { 8 } else { 2 };
        self.nodes.checked_reserve(self.most_nodes + 1 - self.nodes.len());
        self.slots.clear();
        self.slots.checked_resize(length, 0);
        // Of several nodes at one position, the last is the cheapest.
        for place in Self::FIRST..self.nodes.len() {
            let slot = self.slot_of(self.nodes[place]);
            self.slots[slot] = place as u32;
        }
    }
}
