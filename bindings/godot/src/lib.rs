//! Everdelve's classes for Godot. Each method converts its arguments, calls the library's safe API
//! and converts the result. Methods take the names of their C functions, and their comments become
//! the editor's help pages.

#[macro_use]
mod convert;
#[macro_use]
mod record;

mod agent;
mod config;
mod failure;
mod globals;
mod packed;
mod path;
mod wfc;
mod world;

use godot::prelude::*;

struct Extension;

#[gdextension(entry_symbol = everdelve_init)]
unsafe impl ExtensionLibrary for Extension {}
