use std::process::Command;

use everdelve::{Direction, ObjectKind, Point, Rect, Tile};

use crate::saves::empty_folder;
use crate::world;

#[test]
fn the_tool_renders_and_describes_a_save() {
    let (world, folder) = (world("", 77), empty_folder("tool"));
    world.write_tiles(2, Rect::new(-70, 3, 4, 1), &[5, 1, 5, 4]).unwrap();
    world.set_tile(2, Point::new(900, 900), Tile::DOOR).unwrap();
    world.add_object(2, ObjectKind::ITEM, Point::new(9, 9), Direction::East, &[]).unwrap();
    world.save_file(folder.join("a.evd")).unwrap();
    let evd = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_evd"));
        let output = command.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert_eq!(evd("render --save a.evd --level 2 --area -70,3,4,1"), "+#+_\n");
    assert!(evd("render --save a.evd --seed 3").contains("cannot be used with"));
    assert_eq!(evd("describe a.evd --config"), world.config().to_resolved_toml());
    let description = evd("describe a.evd");
    for fact in [
        "seed          77",
        "200 ore",
        "changed pages: 2, from --area -128,0,64,64; objects: 1 added",
    ] {
        assert!(description.contains(fact), "{description}");
    }
    assert!(evd("describe b.evd").starts_with("error: cannot read b.evd"));
}
