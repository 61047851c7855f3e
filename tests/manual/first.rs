use everdelve::nav::PathQuery;
use everdelve::{Config, ObjectKind, World};

fn main() -> everdelve::Result<()> {
    let world = World::new(&Config::from_toml("preset = 'bsp'")?, 1)?;
    let area = world.level_bounds(0)?.expect("the level is bounded");
    let start = world.start(0)?.expect("it has floor");

    let mut points = Vec::new();
    for exit in world.objects(0, area)?.iter().filter(|found| found.kind == ObjectKind::EXIT) {
        let path = world.find_path(0, &PathQuery::new(start, exit.position), &mut points)?;
        println!("the exit is {} steps away", path.cost);
    }
    Ok(())
}
