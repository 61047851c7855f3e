//! The generators, and the presets that start from them.

/// Defines [`Generator`] and [`Preset`]. Each bounded generator has a preset of its name, which is
/// `presets/bounded.toml` with that generator. The other presets are files of their own.
macro_rules! generators_and_presets {
    (
        bounded { $($generator:ident = $generator_name:literal,)* }
        presets { $($preset:ident = $preset_name:literal,)* }
    ) => {
        choices! {
            /// The recipe that makes a level.
            Generator { Endless = "endless", $($generator = $generator_name,)* }
        }

        choices! {
            /// A named starting point for a config.
            Preset { $($preset = $preset_name,)* $($generator = $generator_name,)* }
        }

        impl Preset {
            /// The preset's keys, as TOML.
            pub(super) fn text(self) -> &'static str {
                match self {
                    $(Self::$preset => include_str!(concat!("presets/", $preset_name, ".toml")),)*
                    $(Self::$generator => concat!(
                        include_str!("presets/bounded.toml"),
                        "generator = '", $generator_name, "'"
                    ),)*
                }
            }
        }
    };
}

generators_and_presets! {
    bounded {
        Bsp = "bsp",
        Rooms = "rooms",
        Cave = "cave",
        Perlin = "perlin",
        Walker = "walker",
        Wfc = "wfc",
        Blank = "blank",
        Plan = "plan",
    }
    presets {
        Endless = "endless",
        Classic = "classic",
        Mine = "mine",
        Quest = "quest",
        Realm = "realm",
    }
}

impl Preset {
    /// The preset that it builds on.
    pub(super) fn base(self) -> Option<Self> {
        (self == Self::Realm).then_some(Self::Quest)
    }
}
