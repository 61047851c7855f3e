//! The landmarks of an endless level. Their rooms, locks and objects answer the same calls as any others.

use super::access::pace_of;
use super::parts::World;
use crate::error::suggestion;
use crate::generate::{EndlessLevel, Plot};
use crate::grid::{Point, Rect};
use crate::level::BoxIds;
use crate::sync::Pace;
use crate::{Result, heap};

/// A template or a whole plan that stands in an endless level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landmark {
    /// Positive, and unique within the level.
    pub id: i64,
    /// The name of its row of `landmarks`.
    pub name: String,
    /// Its box. It stands in the middle, and no other landmark, room or stairs lie within.
    pub bounds: Rect,
}

impl Landmark {
    fn new(level: &EndlessLevel, Plot { row, bounds }: Plot) -> Self {
        let (_, own) =
            level.atlas.landmarks().find(|own| own.0 == row).expect("it is on this level");
        Self { id: BoxIds(bounds).get(0), name: own.name.clone(), bounds }
    }
}

impl World {
    /// The landmarks whose boxes overlap `area`. It lays none out, and makes no tile.
    pub fn landmarks(&self, level: i32, area: Rect) -> Result<Vec<Landmark>> {
        let area = area.checked()?;
        let found = self.with_endless(level, pace_of(area), |endless| {
            Some(heap::collect(
                endless.plots_in(area).into_iter().map(|plot| Landmark::new(endless, plot)),
            ))
        });
        found.map(Option::unwrap_or_default)
    }

    /// Of the landmarks called `name`, or of all, that whose box has its middle nearest to `from`, as the
    /// crow flies. It lays none out, and makes no tile.
    pub fn nearest_landmark(
        &self,
        level: i32,
        from: Point,
        name: Option<&str>,
    ) -> Result<Option<Landmark>> {
        let (from, config) = (from.checked()?, self.level_config(level)?);
        let names = || config.params().landmarks.iter().map(|row| row.name.as_str());
        if let Some(name) = name.filter(|&name| names().all(|own| own != name)) {
            let name = &name[..name.floor_char_boundary(100)];
            return Err(error!(
                NotFound,
                "no row of `landmarks` is called `{name}`{}",
                suggestion(name, names())
            ));
        }
        self.with_endless(level, Pace::Long, |endless| {
            Some(Landmark::new(endless, endless.nearest_plot(from, name)?))
        })
    }

    /// The tile just outside the gate of the landmark with this id, which is laid out if need be.
    pub fn landmark_gate(&self, level: i32, id: i64) -> Result<Point> {
        self.view(level, Pace::Brief, |view| {
            let plot = view.plot_of_id(id).filter(|plot| BoxIds(plot.bounds).get(0) == id);
            let plot =
                plot.ok_or_else(|| error!(NotFound, "level {level} has no landmark with id {id}"))?;
            Ok(view.laid_out(plot).gate)
        })
    }
}
