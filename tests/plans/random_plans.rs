//! Seeded random plans, with everything that a plan may have.

use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use everdelve::random::{Key, Stream};
use everdelve::{Direction, Point, World};

use crate::oracle::Design;
use crate::{plan, seed_count, template};

pub const SHAPES: &str =
    "rooms.shapes = { rectangle = 1, L = 1, T = 1, cross = 1, round = 1, pillared = 1, cave = 1 }";
/// The oracle tries every set of doors, so a plan has only so many that are shut.
const MOST_BARRIERS: usize = 8;

/// Rooms with and without sockets, and if it `has_corridors`, pieces of corridor. Doors are `width` wide.
fn templates(width: usize, has_corridors: bool) -> String {
    let [socket, wall, floor] = ["+", "#", "."].map(|own| own.repeat(width));
    let rows = |row: String, count: usize| format!("{row}/").repeat(count);
    let (end, aisle) = (format!("###{socket}###"), rows(format!("#..{floor}..#"), 2));
    let crossing = format!("{end}/{aisle}{}{aisle}{end}", rows(format!("+..{floor}..+"), width));
    let hall = format!(
        "#####{wall}#####/{}#####{wall}#####",
        rows(format!("#....{floor}....#"), width + 4)
    );
    let nave = rows(format!("#..{floor}..#"), 4) + &format!("#..{floor}..#####/");
    let elbow = format!(
        "###{wall}###/{nave}{}###{wall}#######",
        rows(format!("#..{floor}......#"), width + 3)
    );
    let mut all = template("crossing", "roles = ['room']", &crossing)
        + &template("hall", "roles = ['room']\ndoor_margin = 2", &hall)
        + &template(
            "elbow",
            &format!("roles = ['room']\ndoor_width = {width}\nmirror = false"),
            &elbow,
        );
    if has_corridors {
        for length in [1, 3, 6] {
            let picture = format!("#{socket}#/{}#{socket}#", rows(format!("#{floor}#"), length));
            all += &template(&format!("straight{length}"), "corridor = true", &picture);
        }
        let bend =
            format!("#{socket}##/#{floor}##/{}#{wall}##", rows(format!("#{floor}.+"), width));
        all += &template("bend", "corridor = true", &bend);
    }
    all
}

fn pick<T: Copy>(items: &[T], random: &mut Stream) -> T {
    items[random.below(items.len() as u32) as usize]
}

/// A tree on the cells of a grid, whose link `n` leads to room `n + 1`, and then some links that close loops.
fn skeleton(count: usize, random: &mut Stream) -> Vec<[usize; 2]> {
    let (mut cells, mut links) = (vec![Point::default()], Vec::new());
    while cells.len() < count {
        let from = (cells.len() - 1).saturating_sub(random.below(6).pow(2) as usize);
        let from =
            if random.below(8) == 0 { random.below(cells.len() as u32) as usize } else { from };
        let cell = cells[from].step(pick(&Direction::ALL, random));
        if !cells.contains(&cell) {
            links.push([from, cells.len()]);
            cells.push(cell);
        }
    }
    let odds = random.between(3, 12) as u32;
    for (from, to) in (0..count).flat_map(|from| (0..from).map(move |to| (from, to))) {
        let is_beside = Direction::ALL.iter().any(|&side| cells[from].step(side) == cells[to]);
        if is_beside && !links.contains(&[to, from]) && random.below(odds) == 0 {
            links.push([from, to]);
        }
    }
    links
}

/// A config whose plan is planar, and cannot strand a player. Says whether all its joins are `any`.
pub fn random_config(sizes: RangeInclusive<i32>, random: &mut Stream) -> (String, bool) {
    let count = random.between(*sizes.start(), *sizes.end()) as usize;
    let (links, is_loose, has_stairs) =
        (skeleton(count, random), random.coin(), random.below(4) > 0);
    let degree = |room| links.iter().flatten().filter(|&&own| own == room).count();
    let exit = count - 1;
    let (mut keys, mut is_shut) = (vec![Vec::new(); count], vec![false; count]);
    let (mut link_rows, mut barriers) = (String::new(), 0);
    for (place, &[from, to]) in links.iter().enumerate() {
        let join = if is_loose { "any" } else { pick(&["any", "any", "door", "corridor"], random) };
        write!(link_rows, "r{from}>r{to} join = '{join}'").unwrap();
        if has_stairs && barriers < MOST_BARRIERS && random.below(count.max(18) as u32) < 6 {
            let closes_loop = place >= count - 1;
            let barrier = match random.below(6) {
                0 | 1 if closes_loop => "shortcut = true".to_owned(),
                0 | 2 if closes_loop || degree(to) == 1 && to != exit => "secret = true".to_owned(),
                3 => {
                    // The rooms that lead on to others are never secret.
                    keys[links[random.below(place.min(count - 2) as u32 + 1) as usize][0]]
                        .push(format!("own{place}"));
                    format!("lock = 'own{place}'")
                }
                _ => format!(
                    "lock = '{}'",
                    pick(&["gold", "iron", "small", "small", "rune"], random)
                ),
            };
            write!(link_rows, ", {barrier}").unwrap();
            (barriers, is_shut[to]) = (barriers + 1, true);
            is_shut[from] = true;
        }
        link_rows.push(';');
    }
    let (mut room_rows, mut is_optional) = (String::new(), vec![false; count]);
    for room in 0..count {
        let near = || links.iter().filter(|link| link.contains(&room)).flatten();
        let may_go = keys[room].is_empty()
            && (degree(room) == 1 || degree(room) == 2 && !near().all(|&own| is_shut[own]))
            && !near().any(|&own| is_optional[own]);
        let more = match random.below(8) {
            _ if has_stairs && room == 0 => ", role = 'start'",
            _ if has_stairs && room == exit => ", role = 'exit'",
            0 => ", min = 1, max = 3",
            1 | 2 if may_go && room > 0 => pick(&[", min = 0", ", min = 0, max = 2"], random),
            3 => ", role = 'shop'",
            _ => "",
        };
        is_optional[room] = more.contains("min = 0");
        write!(room_rows, "r{room} keys = {:?}{more};", keys[room]).unwrap();
    }
    let width = random.between(1, 4) as usize;
    let art = match random.below(4) {
        0 => String::new(),
        1 => SHAPES.to_owned(),
        kind => templates(width, kind == 3),
    };
    let toml = format!(
        "generator = 'plan'\nwidth = 4096\nheight = 4096\nattempts = 1\ncorridors.width = {width}
        rooms.min_size = {}\nrooms.max_size = {}
        tiles = [{{ kind = 30, name = 'ward', look = 'door' }}]
        spawns = [{{ name = 'item', min = 2, max = 5 }}, {{ name = 'stone', kind = 30 }}]
        locks = [{{ name = 'small', consumed = true }}, {{ name = 'rune', tile = 'ward', key = 'stone' }}]
        {art}\n{}",
        width + 3,
        width + 11,
        plan(&room_rows, &link_rows)
    );
    (toml, is_loose)
}

/// Only a plan with strict joins or crossed chains may be refused, and few are.
fn sweep(seeds: Range<u64>, sizes: RangeInclusive<i32>) {
    let mut refused = 0;
    for seed in seeds.clone() {
        let (toml, is_loose) = random_config(sizes.clone(), &mut Key::new(seed).stream());
        let design = Design::new(&toml);
        match World::new(&design.config, seed) {
            Err(error) if !is_loose && error.to_string().contains("no layout") => refused += 1,
            // Links meet a chain at its two ends, which can make them cross.
            Err(error) if error.to_string().contains("not planar") => refused += 1,
            _ => _ = design.sweep(seed..seed + 1, 0..3),
        }
    }
    assert!(refused <= 1 + seeds.count() / 10, "{refused} plans were refused");
}

#[test]
fn small_random_plans_are_followed() {
    sweep(0..150, 2..=14);
}

#[test]
fn larger_random_plans_are_followed() {
    sweep(0..8, 20..=50);
}

#[test]
#[ignore = "slow"]
fn small_random_plans_are_followed_over_many_seeds() {
    sweep(0..seed_count(100_000), 2..=24);
}

#[test]
#[ignore = "slow"]
fn large_random_plans_are_followed_over_many_seeds() {
    sweep(0..seed_count(100_000).div_ceil(100), 25..=200);
}
