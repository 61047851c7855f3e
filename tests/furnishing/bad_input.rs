//! A mistake in a row is an error that names the row, and offers the nearest name.

use everdelve::{Config, ErrorKind, World};

use crate::{config, props};

#[track_caller]
fn assert_refused(keys: &str, parts: &[&str]) {
    let toml = config("bsp", &format!("roles = [{{ name = 'combat' }}]\n{keys}"));
    let error = Config::from_toml(&toml).and_then(|own| World::new(&own, 1)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Config);
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
}

#[test]
fn an_unknown_role_or_kind_gets_the_nearest_name() {
    let template = |entry: &str| {
        format!("templates = [{{ name = 't', picture = 'x', legend = {{ x = {entry} }} }}]")
    };
    for (keys, row, nearest) in [
        ("features = [{ tile = 'pit' }, { tile = 'pitt' }]", "`features` row 2", "pit"),
        ("features = [{ tile = 'pit', bridge = 'plank' }]", "`features` row 1", "planks"),
        ("features = [{ tile = 'pit', roles = ['combta'] }]", "`features` row 1", "combat"),
        ("encounters = [{ costs = { monstre = 1 } }]", "`encounters` row 1", "monster"),
        ("encounters = [{ costs = { item = 1 }, roles = 'exti' }]", "`encounters` row 1", "exit"),
        (&props("roles = ['Combat']"), "`spawns` row 1", "combat"),
        (&props("tile = 'cluter'"), "`spawns` row 1", "clutter"),
        (&props("on = ['room', 'watr']"), "`spawns` row 1", "water"),
        ("deposits = [{ to = 'pilar' }]", "`deposits` row 1", "pillar"),
        ("generator = 'blank'\nblank.fill = 'flor'", "`blank.fill`", "floor"),
        (&template("'iten'"), "template `t`", "item"),
        (&template("{ tile = 'waters' }"), "template `t`", "water"),
        (&template("{ object = 'monsters' }"), "template `t`", "monster"),
    ] {
        assert_refused(keys, &[row, &format!("did you mean `{nearest}`?")]);
    }
    let level = crate::level("bsp", "", 1);
    let error = level.world.rooms_with_role(0, level.map.area, "strat").unwrap_err();
    assert!(error.to_string().ends_with("did you mean `start`?"));
}

#[test]
fn a_row_that_cannot_work_is_refused() {
    for (keys, part) in [
        ("features = [{}]", "`tile` needs the name"),
        ("features = [{ tile = 'void' }]", "`void` is no tile kind"),
        ("features = [{ tile = 'water', bridge = 'pit' }]", "not walkable"),
        ("features = [{ tile = 'pit', place = 'caves', roles = 'room' }]", "only rooms have"),
        ("features = [{ tile = 'pit', size = 3, spacing = 3 }]", "more than `size`"),
        ("features = [{ tile = 'pit', first = 2, last = 1 }]", "past `last`"),
        ("encounters = [{ budget = 3 }]", "it needs `costs`"),
        ("encounters = [{ costs = { exit = 1 } }]", "kept for stairs"),
        ("encounters = [{ costs = { item = 0 } }]", "from 1 to"),
        (&props("place = 'on_wall', tile = 'water'"), "would open the wall"),
        (&props("place = 'on_wall', depth = 2"), "one tile deep"),
        (&props("place = 'corridors', per = 'room'"), "keep a row to rooms"),
        (&props("on = 'pit'"), "stand on walkable tiles"),
    ] {
        assert_refused(keys, &["row 1", part]);
    }
}
