//! The bodies that a world steers.

use everdelve::{ffi::EvdBody, nav::Body};
use godot::{global::Error, prelude::*};

use crate::convert::{vec2, vector2};
use crate::failure::{Failure, Result, status};
use crate::packed::column;

/// Round bodies for `EverdelveWorld.steer_crowd`, in tiles and seconds.
///
/// A body is known by its index, as in an array, and each getter has an entry for each body.
#[derive(GodotClass)]
#[class(init)]
pub struct EverdelveCrowd {
    pub bodies: Vec<Body>,
}

#[godot_api]
impl EverdelveCrowd {
    /// Adds a body at rest, and gives its index. With a top `speed` of 0 it stands fast, and the
    /// others go round it.
    #[func]
    fn add_body(&mut self, position: Vector2, radius: f64, speed: f64) -> i64 {
        self.bodies.push(Body::new(vec2(position), radius, speed));
        self.get_body_count() - 1
    }

    /// Removes a body. As with `Array.remove_at`, the later ones move down by one.
    #[func]
    fn remove_body(&mut self, index: i64) -> Error {
        status(|| {
            self.bodies.remove(self.checked(index)?);
            Ok(())
        })
    }

    /// Removes every body.
    #[func]
    fn clear(&mut self) {
        self.bodies.clear();
    }

    /// The number of bodies.
    #[func]
    fn get_body_count(&self) -> i64 {
        self.bodies.len() as i64
    }

    /// Puts a body's centre somewhere else.
    #[func]
    fn set_position(&mut self, index: i64, position: Vector2) -> Error {
        self.edit(index, |body| body.position = vec2(position))
    }

    /// Replaces a body's velocity. It does not coast against the field: to knock it back, move it.
    #[func]
    fn set_velocity(&mut self, index: i64, velocity: Vector2) -> Error {
        self.edit(index, |body| body.velocity = vec2(velocity))
    }

    /// Changes a body's radius.
    #[func]
    fn set_radius(&mut self, index: i64, radius: f64) -> Error {
        self.edit(index, |body| body.radius = radius)
    }

    /// Changes a body's top speed.
    #[func]
    fn set_speed(&mut self, index: i64, speed: f64) -> Error {
        self.edit(index, |body| body.speed = speed)
    }

    /// The bodies' centres.
    #[func]
    fn get_positions(&self) -> PackedVector2Array {
        column(&self.bodies, |body| [vector2(body.position)])
    }

    /// Their velocities.
    #[func]
    fn get_velocities(&self) -> PackedVector2Array {
        column(&self.bodies, |body| [vector2(body.velocity)])
    }

    /// How each fared when last steered: `Everdelve.OK`, or `NO_PATH` if the field does not reach
    /// it. It was left as it is with `START_BLOCKED` if it is in a wall, and with `ERROR_ARGUMENT`
    /// if one of its numbers is not finite or in range.
    #[func]
    fn get_outcomes(&self) -> PackedInt32Array {
        column(&self.bodies, |&body| [EvdBody::from(body).outcome])
    }

    /// 1 for each that is on a source, or another low point of the field, and else 0.
    #[func]
    fn get_arrivals(&self) -> PackedByteArray {
        column(&self.bodies, |&body| [EvdBody::from(body).arrived as u8])
    }
}

impl EverdelveCrowd {
    fn checked(&self, index: i64) -> Result<usize> {
        let count = self.bodies.len();
        usize::try_from(index).ok().filter(|&index| index < count).ok_or_else(|| {
            Failure::argument(format!("`index` is {index}, but the crowd has {count} bodies"))
        })
    }

    fn edit(&mut self, index: i64, change: impl FnOnce(&mut Body)) -> Error {
        status(|| self.checked(index).map(|index| change(&mut self.bodies[index])))
    }
}
