//! Viewers, and the events of the chunks round them.

use everdelve::ffi::{EVD_BUDGET_SPENT, EVD_OK, EvdEvent};
use everdelve::{Event, Viewer};
use godot::{global::Error, prelude::*};

use super::{EverdelveWorld, world};
use crate::convert::point;
use crate::failure::{answer, status};
use crate::packed::column;
use crate::record::Records;

#[godot_api(secondary)]
impl EverdelveWorld {
    /// Adds or moves the viewer with this `id`. A chunk enters once it is within `radius` tiles,
    /// and stays until it is `margin` tiles further still.
    #[func(gd_self)]
    fn set_viewer(
        this: Gd<Self>,
        id: i64,
        level: i64,
        tile: Vector2i,
        #[opt(default = i64::from(Viewer::default().radius))] radius: i64,
        #[opt(default = i64::from(Viewer::default().margin))] margin: i64,
    ) -> Error {
        status(|| {
            let (level, radius, margin) = (int!(level), int!(radius), int!(margin));
            let viewer = Viewer { level, position: point(tile), radius, margin };
            Ok(world(&this).set_viewer(int!(id), viewer)?)
        })
    }

    /// Removes a viewer. Its chunks leave at the next update.
    #[func(gd_self)]
    fn remove_viewer(this: Gd<Self>, id: i64) -> Error {
        status(|| Ok(world(&this).remove_viewer(int!(id))?))
    }

    /// Lets go of the chunks that the viewers have left, and lets at most `budget` enter, nearest
    /// first. Gives `Everdelve.BUDGET_SPENT` if more are waiting, or else `OK`.
    #[func(gd_self)]
    fn update(this: Gd<Self>, budget: i64) -> i32 {
        answer(|| {
            Ok(if world(&this).update(int!(budget))? == 0 { EVD_OK } else { EVD_BUDGET_SPENT })
        })
    }

    /// The number of waiting events.
    #[func(gd_self)]
    fn get_event_count(this: Gd<Self>) -> i64 {
        world(&this).event_count() as i64
    }

    /// Takes at most `most` events.
    ///
    /// - `kind` (int): one of `Everdelve.EVENT_*`.
    /// - `level` (int), `chunk` (Vector2i): the chunk that it is about.
    /// - `area` (Rect2i): that chunk's tiles.
    /// - `changes` (int): a combination of `Everdelve.CHANGED_*`.
    /// - `redraw` (Rect2i): the tiles whose pictures may differ.
    #[func(gd_self)]
    fn drain_events(this: Gd<Self>, #[opt(default = i64::from(i32::MAX))] most: i64) -> Records {
        let describe = |event: Event| {
            let chunk = event.chunk;
            record!(EvdEvent::from(event) => kind, level, area, changes, redraw; chunk: chunk)
        };
        answer(|| Ok(world(&this).drain_events(int!(most)).into_iter().map(describe).collect()))
    }

    /// Takes events with no dictionary, for use in every frame. Each has 13 values: its kind, level
    /// and changes, its chunk's x and y, and the x, y, width and height of its area and of the area
    /// to redraw.
    #[func(gd_self)]
    fn drain_event_rows(
        this: Gd<Self>,
        #[opt(default = i64::from(i32::MAX))] most: i64,
    ) -> PackedInt32Array {
        answer(|| {
            Ok(column(&world(&this).drain_events(int!(most)), |&event| {
                let EvdEvent { kind, level, changes, chunk, area, redraw, .. } = event.into();
                [
                    kind as i32,
                    level,
                    changes as i32,
                    chunk.x,
                    chunk.y,
                    area.x,
                    area.y,
                    area.width,
                    area.height,
                    redraw.x,
                    redraw.y,
                    redraw.width,
                    redraw.height,
                ]
            }))
        })
    }
}
