//! The endless dungeon, through the safe API.

#[path = "../common/mod.rs"]
mod common;

mod config;
mod connectivity;
mod determinism;
mod looks;
mod queries;
mod records;

use everdelve::random::{Key, Stream};
use everdelve::{Config, World};

const PRESETS: [&str; 2] = ["preset = 'endless'", "preset = 'classic'"];

/// Valid configs from all over the parameter space, each with a world.
fn random_worlds(seed: u64, count: usize) -> impl Iterator<Item = (String, World)> {
    let mut random = Key::new(seed).stream();
    let candidates = std::iter::repeat_with(move || (random_config(&mut random), random.bits()));
    let valid = candidates.filter_map(|(toml, seed)| {
        match World::new(&Config::from_toml(&toml).unwrap(), seed) {
            Ok(world) => Some((format!("seed {seed}\n{toml}"), world)),
            Err(error) => {
                assert!(error.to_string().contains("`floor_density`"), "{error}\n{toml}");
                None
            }
        }
    });
    valid.take(count)
}

fn random_config(random: &mut Stream) -> String {
    fn pick<T: Copy>(random: &mut Stream, options: &[T]) -> T {
        options[random.below(options.len() as u32) as usize]
    }
    let share = |random: &mut Stream| pick(random, &[0.0, 0.0, 0.1, 0.3, 0.5, 0.8, 1.0]);
    let width = random.between(1, 4);
    let min_size = random.between(width.max(2), 12);
    [
        format!(
            "chunk_size = {}",
            pick(random, &[16, 16, 16, 32, 32, 32, 32, 64, 64, 64, 128, 256])
        ),
        format!("seamless = {}", random.below(3) > 0),
        format!("floor_density = {}", pick(random, &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.45, 0.6])),
        format!("portal_probability = {}", share(random)),
        format!("entropy = {}", share(random)),
        format!("attempts = {}", pick(random, &[1, 8])),
        format!("cave.fill = {}", pick(random, &[0.0, 0.2, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 1.0])),
        format!("cave.iterations = {}", pick(random, &[0, 1, 3, 5, 5, 16])),
        format!("cave.birth = {}", pick(random, &[5, 5, 5, 5, 0, 3, 6, 9])),
        format!("cave.survival = {}", pick(random, &[4, 4, 4, 5, 0, 2, 7, 9])),
        format!("districts.size = {}", pick(random, &[128, 4096])),
        format!("districts.caves = {}", share(random) / 2.0),
        format!("districts.rooms = {}", share(random)),
        format!("rooms.min_size = {min_size}"),
        format!("rooms.max_size = {}", min_size + pick(random, &[0, 4, 12, 200])),
        format!("rooms.walls = {}", random.below(3) > 0),
        format!(
            "bsp.min_region = {}",
            2 + 2 * ((width + 1) / 2) + width.max(2) + pick(random, &[0, 1, 5, 15, 300])
        ),
        format!("bsp.hall_chance = {}", share(random)),
        format!("bsp.empty_chance = {}", share(random)),
        format!("corridors.width = {width}"),
        format!("corridors.loops = {}", share(random)),
        format!("pockets.mode = '{}'", pick(random, &["connect", "connect", "fill"])),
        format!("pockets.min_size = {}", pick(random, &[1, 16, 500])),
    ]
    .join("\n")
}
