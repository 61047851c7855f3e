//! Movement between exact positions, for round bodies.
//!
//! | Module | Job |
//! |---|---|
//! | `obstacles` | The tiles that stop a body, and how near it is to them |
//! | `sweep`, `rays` | The first obstacle that a moving circle meets |
//! | `any_angle` | Paths: a search over tiles, which `corridor`, `funnel` and `shortcuts` straighten |
//! | `line_cost` | What a straight line over tiles of several costs comes to |
//! | `flow`, `crowd` | The way down a distance field, and bodies that follow it together |

mod any_angle;
mod corridor;
mod crowd;
mod flow;
mod funnel;
mod line_cost;
mod obstacles;
mod rays;
mod shortcuts;
mod sweep;

pub use any_angle::{AnyAnglePath, AnyAngleQuery};
pub use crowd::{Body, BodyState};
pub use rays::{Cast, Hit, MAX_RAY_LENGTH, Ray};

/// The memory of one query at a time.
#[derive(Debug, Default)]
pub(crate) struct MotionScratch {
    pub paths: any_angle::AnyAngleFinder,
    pub rays: rays::RayCaster,
    pub crowd: crowd::CrowdSteering,
}
