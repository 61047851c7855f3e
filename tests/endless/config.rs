use everdelve::config::{Allowed, MAX_CONFIG_BYTES, Value};
use everdelve::{Config, ErrorKind, Rect, World};

use crate::common::world;

fn refusal(toml: &str) -> String {
    Config::from_toml(toml).and_then(|config| World::new(&config, 0)).expect_err(toml).to_string()
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let clean =
        Config::from_toml("preset = \"classic\"\nentropy = 1.0\nlevels = 3\ncave.fill = 0.5\n")
            .unwrap();
    for variant in [
        "preset = \"classic\"\r\nentropy = 1.0\r\nlevels = 3\r\ncave.fill = 0.5\r\n\r\n",
        "\u{feff}preset = \"classic\"\nentropy = 1.0\nlevels = 3\ncave.fill = 0.5",
        "\u{feff}# notes\r\n\tentropy=1 # whole\nlevels = 3.0\npreset = 'classic'\n[cave]\nfill = 5e-1\n",
        "preset = 'classic'\nentropy = 1\nlevels = 0x3\ncave = { fill = +0.50 }",
        "preset = 'classic'\nentropy = 1\nlevels = 3\n\"cave.fill\" = 0.5",
    ] {
        assert_eq!(
            Config::from_toml(variant).unwrap().to_resolved_toml(),
            clean.to_resolved_toml(),
            "{variant:?}"
        );
    }
}

#[test]
fn each_refusal_names_its_cause() {
    for (toml, expected) in [
        ("\nchunk_sise = 32", "line 2: unknown key `chunk_sise`; did you mean `chunk_size`?"),
        ("iterations = 3", "did you mean `cave.iterations`?"),
        ("[cave]\nfill = 45", "line 2: `cave.fill` is 45.0, but must be a number from 0 to 1"),
        ("cave.fill = nan", "`cave.fill` is nan, but must be a number from 0 to 1"),
        ("cave.fill = '0.5'", "`cave.fill` is \"0.5\", but must be a number"),
        ("cave.fill = 0,5", "line 1: "),
        ("levels = 2.5", "`levels` is 2.5, but must be a whole number from 1 to 10000"),
        (
            "levels = 99999999999999999999",
            "`levels`: the number 99999999999999999999 is out of range",
        ),
        ("chunk_size = 48", "`chunk_size` is 48, but must be one of 16, 32, 64, 128, 256"),
        ("preset = 'nope'", "must be one of endless, classic"),
        ("cave.fill = 0.5\n'cave.fill' = 0.6", "`cave.fill` is set twice"),
        ("rooms.min_size = 30", "`rooms.min_size` is 30, which is more than `rooms.max_size`"),
        (
            "rooms.min_size = 3\ncorridors.width = 4",
            "`corridors.width` is 4, so a door would not fit",
        ),
        (
            "bsp.min_region = 6\ncorridors.width = 4",
            "`bsp.min_region` is 6, but with `corridors.width` at 4",
        ),
        (
            "preset = 'classic'\ncave.fill = 0.1",
            "`floor_density` is 0.55, but with `cave.fill` at 0.1",
        ),
        (
            "[[overrides]]\nfirst = 3\nlast = 2",
            "`overrides` row 1: `first` is 3, which is past `last`, 2",
        ),
        ("[[overrides]]\nchunk_size = 16", "`chunk_size` is the same on all levels"),
        (
            "[[overrides]]\ncave.fil = 0.5",
            "`overrides` row 1: unknown key `cave.fil`; did you mean `cave.fill`?",
        ),
        ("[[overrides]]\nfirst = 2\nrooms.min_size = 99", "levels 2 to 9: `rooms.min_size` is 99"),
        ("overrides = [1]", "a list holds tables"),
    ] {
        let message = refusal(toml);
        assert!(message.contains(expected), "{toml:?} gave: {message}");
    }
}

#[test]
fn text_past_the_limit_is_refused_and_deep_nesting_is_survived() {
    assert!(Config::from_toml(&"#".repeat(MAX_CONFIG_BYTES)).is_ok());
    assert_eq!(
        Config::from_toml(&"#".repeat(MAX_CONFIG_BYTES + 1)).unwrap_err().kind(),
        ErrorKind::Limit
    );
    for nested in [
        format!("a = {}", "[".repeat(100_000)),
        format!("{}b = 1", "a.".repeat(100_000)),
        format!("a = {}", "{a=".repeat(100_000)),
    ] {
        assert_eq!(Config::from_toml(&nested).unwrap_err().kind(), ErrorKind::Config);
    }
}

#[test]
fn setters_work_in_any_order_and_a_refused_one_changes_nothing() {
    let mut config = Config::default();
    config.set("rooms.min_size", 30).unwrap();
    config.set_text("cave.fill", " .5 ").unwrap();
    config.set("preset", "classic").unwrap();
    config.set("rooms.max_size", 40).unwrap();
    assert!(
        config.set("cave.fill", f64::NAN).is_err() && config.set_text("seamless", "maybe").is_err()
    );
    assert_eq!(
        config.to_toml(),
        "preset = \"classic\"\ncave.fill = 0.5\nrooms.min_size = 30\nrooms.max_size = 40\n"
    );
    assert_eq!(config.get("floor_density"), Ok(Value::Float(0.55)));
    config.reset("cave.fill").unwrap();
    assert_eq!(config.get("cave.fill"), Ok(Value::Float(0.45)));
}

#[test]
fn every_preset_and_every_value_survives_being_written_and_read() {
    let Allowed::Choice(presets) = Config::parameter("preset").unwrap().allowed else { panic!() };
    for preset in presets {
        let toml = format!("preset = '{preset}'\n[[overrides]]\nfirst = 1\nentropy = 0.125");
        let mut config = Config::from_toml(&toml).unwrap();
        let resolved = config.to_resolved_toml();
        assert_eq!(Config::from_toml(&resolved).unwrap().to_resolved_toml(), resolved);
        for (parameter, value) in config.values() {
            config.set_text(parameter.key, &value.to_plain()).unwrap();
            assert!(
                parameter.help().ends_with('.') && parameter.help().len() < 256,
                "{}",
                parameter.key
            );
        }
        assert_eq!(config.to_toml(), resolved);
    }
}

#[test]
fn an_override_changes_its_levels_only_and_a_later_row_wins() {
    let layered = world(
        "[[overrides]]\nfirst = 2\nlast = 5\ncave.fill = 0.3\n[[overrides]]\nfirst = 4\nlast = 4\ncave.fill = 0.6",
        1,
    );
    let area = Rect::new(0, 0, 128, 128);
    for (level, toml) in
        [(1, ""), (2, "cave.fill = 0.3"), (4, "cave.fill = 0.6"), (5, "cave.fill = 0.3"), (6, "")]
    {
        assert_eq!(
            layered.checksum(level, area),
            world(toml, 1).checksum(level, area),
            "level {level}"
        );
    }
}

#[test]
fn a_generator_without_a_preset_starts_from_its_own() {
    let mut config = Config::default();
    config.set("generator", "bsp").unwrap();
    assert_eq!(
        config.to_resolved_toml(),
        Config::from_toml("preset = 'bsp'").unwrap().to_resolved_toml()
    );
    assert!(
        refusal("preset = 'bsp'\nrooms = { min_size = 100, max_size = 100 }")
            .contains("largest room that fits")
    );
}
