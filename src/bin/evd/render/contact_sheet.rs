//! Contact sheets: panels in a grid, each with a label such as its seed.

use anyhow::Result;
use everdelve::{Point, Rect};

use crate::picture::{INK, LETTER, Picture};

/// The pixels round each panel, and above it for its label.
const GAP: i32 = 6;
const LABEL_HEIGHT: i32 = 14;

/// Each cell of its grid is as large as the largest panel.
pub struct ContactSheet {
    panels: Vec<(String, Picture)>,
    largest: Rect,
    columns: i32,
    rows: i32,
}

impl ContactSheet {
    /// A sheet for `count` panels, whose labels have space for at least `letters`.
    pub fn new(count: i32, columns: Option<i32>, letters: i32) -> Self {
        let columns = columns.unwrap_or((count - 1).isqrt() + 1).min(count);
        let largest = Rect::new(0, 0, (letters * LETTER).max(1), 1);
        Self { panels: Vec::new(), largest, columns, rows: (count + columns - 1) / columns }
    }

    /// Fails as soon as the sheet is known to be too large.
    pub fn add(&mut self, label: String, panel: Picture) -> Result<()> {
        self.largest = self.largest.hull(panel.bounds());
        self.panels.push((label, panel));
        Picture::checked_bounds(self.size().x, self.size().y, 1).map(|_| ())
    }

    fn cell(&self) -> Point {
        Point::new(self.largest.width + GAP, self.largest.height + LABEL_HEIGHT + GAP)
    }

    fn size(&self) -> Point {
        let side = |panels: i32, size: i32| panels.saturating_mul(size).saturating_add(GAP);
        Point::new(side(self.columns, self.cell().x), side(self.rows, self.cell().y))
    }

    pub fn finish(self) -> Result<Picture> {
        let (cell, mut picture) = (self.cell(), Picture::new(self.size().x, self.size().y, 1)?);
        for (index, (label, panel)) in (0..).zip(self.panels) {
            let (column, row) = (index % self.columns, index / self.columns);
            let corner = Point::new(GAP + column * cell.x, GAP + row * cell.y);
            let fitting = String::from_iter(label.chars().take((cell.x / LETTER) as usize));
            picture.write(&fitting, corner + Point::new(0, 2), INK);
            picture.paste(&panel, corner + Point::new(0, LABEL_HEIGHT));
        }
        Ok(picture)
    }
}
