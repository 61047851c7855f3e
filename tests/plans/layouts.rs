//! The presets, and what each key of a plan does.

use std::collections::HashSet;
use std::ops::Range;

use everdelve::{LockKind, ObjectKind, World};

use crate::oracle::{Design, Game, Level};
use crate::{common, naming, plan, seed_count, template};

fn design(keys: &str, rooms: &str, links: &str) -> Design {
    Design::new(&format!("generator = 'plan'\n{keys}\n{}", plan(rooms, links)))
}

fn sweep_quest(seeds: Range<u64>) {
    let quest = Design::new("preset = 'quest'");
    for seed in seeds {
        let world = World::new(&quest.config, seed).unwrap();
        for number in 0..10 {
            let check = || {
                let level = Level::new(&world, number);
                quest.assert_followed(&level);
                assert_is_a_quest(&level);
            };
            naming(|| format!("seed {seed}, level {number}"), check);
        }
    }
}

fn assert_is_a_quest(level: &Level) {
    let (game, fallbacks) =
        (Game::new(level, None, &[]), level.world.fallbacks(level.number).unwrap());
    assert_eq!((fallbacks.spread_layout, fallbacks.stock_layout), (0, 0));
    let [start, _, _, _, secret, boss, exit] =
        ["start", "combat", "shop", "treasure", "secret", "boss", "exit"]
            .map(|role| level.rooms.iter().position(|own| own.role == role).expect(role));
    assert!(!game.can_enter(secret, &|lock| lock.kind != LockKind::Secret));
    assert!([boss, exit].iter().all(|&room| !game.can_enter(room, &|lock| lock.name != "boss")));
    let mut monsters = level.objects.iter().filter(|own| own.kind == ObjectKind::MONSTER);
    assert!(monsters.all(|own| own.room != Some(level.rooms[start].room.id)));
    assert!(
        level.world.links(level.number, level.map.area).unwrap().len() >= level.rooms.len(),
        "it has no loop"
    );
}

#[test]
fn quest_floors_follow_their_plans() {
    sweep_quest(0..25);
}

/// `EVERDELVE_SEEDS` sets the count of floors.
#[test]
#[ignore = "slow"]
fn quest_floors_follow_their_plans_over_many_seeds() {
    sweep_quest(0..seed_count(100_000).div_ceil(10));
}

#[test]
fn the_bare_preset_is_playable_and_each_seed_differs() {
    let tiles_of = |seed| {
        let world = common::world("preset = 'plan'", seed);
        let level = Level::new(&world, 0);
        Game::new(&level, None, &[]).assert_playable();
        assert!(level.map.area.width <= 80 && level.map.area.height <= 50);
        level.map.tiles
    };
    assert_eq!((0..100).map(tiles_of).collect::<HashSet<_>>().len(), 100);
}

#[test]
fn chains_take_every_length_and_optional_rooms_come_and_go() {
    let rooms = "a role = 'start'; ring min = 3, max = 5; hall min = 0; shop min = 0, max = 2; z role = 'exit'";
    let design = design(
        "",
        rooms,
        "a>ring; ring>ring; ring>hall lock = 'gold'; hall>z; a>shop lock = 'iron'",
    );
    design.sweep(0..40, 0..1);
    let mut seen = HashSet::new();
    for seed in 0..40 {
        let world = World::new(&design.config, seed).unwrap();
        let rooms = Level::new(&world, 0).rooms;
        seen.extend(["ring", "hall", "shop"].map(|name| {
            (name, rooms.iter().filter(|own| own.name.as_deref() == Some(name)).count())
        }));
    }
    assert_eq!(seen.len(), 3 + 2 + 3);
}

#[test]
fn a_level_draws_its_plan_by_weight_and_range() {
    let named = |name: &str, keys: &str| {
        plan("a; b", "a>b").replace("'test'", &format!("'{name}'\n{keys}"))
    };
    let plans = [
        ("heavy", "weight = 3"),
        ("light", ""),
        ("never", "weight = 0"),
        ("late", "first = 200\nweight = 99"),
    ];
    let plans: String = plans.map(|(name, keys)| named(name, keys)).concat();
    let world = common::world(&format!("generator = 'plan'\nlevels = 220\n{plans}"), 1);
    let drawn = Vec::from_iter(
        (0..220).map(|number| Level::new(&world, number).rooms[0].plan.clone().unwrap()),
    );
    let count =
        |name: &str, levels: Range<usize>| drawn[levels].iter().filter(|own| *own == name).count();
    assert!((130..170).contains(&count("heavy", 0..200)));
    assert_eq!(count("heavy", 0..200) + count("light", 0..200), 200);
    assert!(count("late", 200..220) > 15 && count("never", 0..220) == 0);
}

#[test]
fn without_their_roles_the_stairs_are_far_apart_and_behind_no_secret() {
    let links =
        "mid>left; mid>right; right>far; mid>twig; twig>hidden secret = true; hidden>deeper";
    let design = design("", "mid; left min = 2; twig; right; far; hidden; deeper", links);
    design.sweep(0..10, 0..1);
    let world = World::new(&design.config, 1).unwrap();
    let rooms = Level::new(&world, 0).rooms;
    let mut ends = Vec::from_iter(
        rooms.iter().filter(|own| own.role != "room").map(|own| own.name.as_deref().unwrap()),
    );
    ends.sort_unstable();
    assert_eq!(ends, ["far", "left"]);
}

#[test]
fn a_single_room_holds_both_stairs_and_keeps_its_name_in_a_save() {
    let design = design("", "only", "");
    design.sweep(0..10, 0..1);
    let world = World::new(&design.config, 1).unwrap();
    let rooms = Level::new(&world, 0).rooms;
    assert_eq!(Level::new(&World::load(&world.save().unwrap()).unwrap(), 0).rooms, rooms);
}

#[test]
fn a_level_without_stairs_still_has_its_locks_proved() {
    let links = "a>b; b>c lock = 'gold'; b>d; d>e secret = true; c>a shortcut = true";
    design("stairs.enabled = false", "a role = 'start'; b; c role = 'exit'; d; e", links)
        .sweep(0..20, 0..1);
}

#[test]
fn labelled_sockets_meet_only_their_like() {
    let legend = "legend = { G = { socket = 'gate' }, P = { socket = 'pipe' } }";
    let art = template("yard", legend, "##GG##+#/#......#/P......+/#......#/########")
        + &template("tower", legend, "#GG##/#...#/#...#/#####")
        + &template("sump", legend, "#P#/#.#/###")
        + &template("duct", &format!("corridor = true\n{legend}"), "#P#/#.#/#.#/#P#");
    let rooms =
        "a templates = ['yard']; b templates = ['tower']; c templates = ['sump']; d role = 'plain'";
    for join in ["any", "door", "corridor"] {
        let links = format!("a>b lock = 'gold'; a>c join = '{join}'; a>d");
        assert_eq!(design(&art, rooms, &links).sweep(0..20, 0..1), [0, 0]);
    }
}

#[test]
fn a_template_s_max_holds_for_rooms_and_corridors() {
    let art =
        template("rare", "roles = ['room']\nmax = 2\nweight = 50", "##+##/#...#/+...+/#...#/##+##")
            + &template("long", "corridor = true\nmax = 1\nweight = 50", "#+#/#.#/#.#/#.#/#+#")
            + &template("short", "corridor = true", "#+#/#.#/#+#");
    design(&art, "a; b min = 5", "a>b join = 'corridor'").sweep(0..30, 0..1);
}

#[test]
fn a_seed_that_spends_its_work_takes_the_stock_layout() {
    // Sixteen cells fill the level, in a snake that few searches find.
    let cell = template("cell", "roles = ['room']", "##+##/#...#/+...+/#...#/##+##");
    let mut stock_layouts = 0;
    for rooms in [25, 36, 49, 64, 81] {
        let side = 4 * i32::isqrt(rooms) + 1;
        let keys = format!("width = {side}\nheight = {side}\nattempts = 1\nspawns = []\n{cell}");
        let design = design(&keys, &format!("a; b min = {}", rooms - 1), "a>b join = 'door'");
        if stock_layouts == 0 && World::new(&design.config, 0).is_ok() {
            stock_layouts += design.sweep(0..1, 0..6)[1];
        }
    }
    assert!(stock_layouts > 0);
}
