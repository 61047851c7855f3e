//! The presets. Each is an ordinary config file under `presets/`.

macro_rules! presets {
    ($($variant:ident = $name:literal,)*) => {
        choices! {
            /// A named starting point for a config.
            Preset { $($variant = $name,)* }
        }

        impl Preset {
            /// The preset's keys, as TOML.
            pub(super) fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!(concat!("presets/", $name, ".toml")),)*
                }
            }
        }
    };
}

presets! {
    Endless = "endless",
    Classic = "classic",
    Blank = "blank",
}
