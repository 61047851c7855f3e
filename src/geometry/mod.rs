//! Engine-ready data for any area: autotile indices, colliders, navigation meshes, and the pieces
//! of a 3D kit.
//!
//! Each result looks past the edge of its area, so areas that lie side by side fit together, and
//! between them give everything exactly once.

mod autotile;
mod doors;
mod instances;
mod layer;
mod nav_mesh;
mod outlines;
mod rectangles;

pub(crate) use autotile::autotile;
pub use autotile::{Autotile, BLOB_MASKS, NOT_IN_LAYER};
pub(crate) use doors::{DOOR_REACH, may_touch_door, with_doors_beside};
pub(crate) use instances::instances;
pub use instances::{Instance, Piece};
pub use layer::Layer;
pub(crate) use nav_mesh::nav_mesh;
pub use nav_mesh::{MeshEdge, MeshPolygon, NavMesh};
pub use outlines::Ends;
pub(crate) use outlines::outlines;
pub(crate) use rectangles::rectangles;
