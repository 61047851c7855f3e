//! The presets. Each is an ordinary config file under `presets/`, on top of a shared one or not.

macro_rules! presets {
    ($($variant:ident = $name:literal $(on $base:literal)?,)*) => {
        choices! {
            /// A named starting point for a config.
            Preset { $($variant = $name,)* }
        }

        impl Preset {
            /// The preset's keys, as TOML.
            pub(super) fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!(
                        $(include_str!(concat!("presets/", $base, ".toml")),)?
                        include_str!(concat!("presets/", $name, ".toml"))
                    ),)*
                }
            }
        }
    };
}

presets! {
    Endless = "endless",
    Classic = "classic",
    Mine = "mine",
    Bsp = "bsp" on "bounded",
    Rooms = "rooms" on "bounded",
    Cave = "cave" on "bounded",
    Perlin = "perlin" on "bounded",
    Walker = "walker" on "bounded",
    Wfc = "wfc" on "bounded",
    Blank = "blank" on "bounded",
}
