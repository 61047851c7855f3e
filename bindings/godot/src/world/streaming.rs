//! Viewers, and the news of the chunks round them.

use everdelve::{Event, Viewer, ffi::EvdEvent};
use godot::{global::Error, prelude::*};

use super::EverdelveWorld;
use crate::convert::{Records, point};
use crate::failure::{answer, status};

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Adds or moves the viewer with this `id`. A chunk enters once it is within `radius` tiles,
    /// and stays until it is `margin` tiles further still.
    #[func]
    fn set_viewer(
        &self,
        id: i64,
        level: i64,
        tile: Vector2i,
        #[opt(default = i64::from(Viewer::default().radius))] radius: i64,
        #[opt(default = i64::from(Viewer::default().margin))] margin: i64,
    ) -> Error {
        status(|| {
            let (level, radius, margin) = (int!(level), int!(radius), int!(margin));
            let viewer = Viewer { level, position: point(tile), radius, margin };
            Ok(self.world.set_viewer(int!(id), viewer)?)
        })
    }

    /// Removes a viewer. Its chunks leave at the next update.
    #[func]
    fn remove_viewer(&self, id: i64) -> Error {
        status(|| Ok(self.world.remove_viewer(int!(id))?))
    }

    /// Lets go of the chunks that the viewers have left, and lets at most `budget` enter, nearest
    /// first. Gives the number still waiting.
    #[func]
    fn update(&self, budget: i64) -> u32 {
        answer(|| Ok(self.world.update(int!(budget))?))
    }

    /// The number of waiting events.
    #[func]
    fn get_event_count(&self) -> i64 {
        self.world.event_count() as i64
    }

    /// Takes at most `most` events: `kind` (`Everdelve.EVENT_*`), `level`, `chunk`, its `area`,
    /// `changes` (`Everdelve.CHANGED_*`) and the area to `redraw`.
    #[func]
    fn drain_events(&self, #[opt(default = i64::from(i32::MAX))] most: i64) -> Records {
        let describe = |event: Event| {
            let chunk = event.chunk;
            record!(EvdEvent::from(event) => kind, level, area, changes, redraw; chunk: chunk)
        };
        answer(|| Ok(self.world.drain_events(int!(most)).into_iter().map(describe).collect()))
    }
}
