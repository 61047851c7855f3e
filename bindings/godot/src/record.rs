//! The library's structs as dictionaries.

use everdelve::{ChunkPos, Direction, Point, Rect};
use godot::prelude::*;

use crate::convert::rect2i;

pub type Records = Array<VarDictionary>;

/// A dictionary of some of a value's fields, and then of further pairs.
macro_rules! record {
    ($from:expr => $($field:ident),* $(; $($key:ident: $value:expr),*)?) => {{
        let from = $from;
        record!($($field: from.$field),* $($(, $key: $value)*)?)
    }};
    ($($key:ident: $value:expr),*) => {{
        let mut record = VarDictionary::new();
        $({
            // Each key is interned once, since that costs more than inserting the entry.
            static KEY: std::sync::OnceLock<StringName> = std::sync::OnceLock::new();
            let key = KEY.get_or_init(|| stringify!($key).into());
            record.set(key, &$crate::record::Field::variant($value));
        })*
        record
    }};
}

/// A value of a record.
pub trait Field {
    fn variant(self) -> Variant;
}

macro_rules! fields {
    ($($($source:ty),* => |$value:ident| $converted:expr;)*) => {$($(
        impl Field for $source {
            fn variant(self) -> Variant {
                let $value = self;
                $converted.to_variant()
            }
        }
    )*)*};
}

fields! {
    bool, u8, u16, u32, i32, i64, f64, &str, Variant, VarDictionary => |value| value;
    PackedByteArray, PackedInt32Array, PackedInt64Array, PackedStringArray => |array| array;
    PackedVector2Array, Array<PackedInt32Array>, Records => |array| array;
    u64, Direction => |value| value as i64;
    Point, ChunkPos => |point| Vector2i::new(point.x, point.y);
    Rect => |area| rect2i(area);
    everdelve::ffi::EvdRect => |area| rect2i(area.into());
}
