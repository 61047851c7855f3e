//! All that an area holds, as checksums that depend on no type's layout or formatting.

use everdelve::{ChunkPos, ObjectKind, Point, Rect, World};

#[derive(Default)]
struct Sum(crc32fast::Hasher);

impl Sum {
    fn add(&mut self, numbers: impl IntoIterator<Item = impl Into<i64>>) -> &mut Self {
        numbers.into_iter().for_each(|number| self.0.update(&number.into().to_le_bytes()));
        self
    }

    fn point(&mut self, at: Point) -> &mut Self {
        self.add([at.x, at.y])
    }

    fn rect(&mut self, area: Rect) -> &mut Self {
        self.add([area.x, area.y, area.width, area.height])
    }
}

pub fn digest(world: &World, level: i32, area: Rect) -> String {
    let tiles = crc32fast::hash(&world.tiles(level, area).unwrap());
    let [layout, objects, chance] =
        [layout, objects, chance].map(|part| part(world, level, area).0.finalize());
    let Rect { x, y, width, height } = area;
    format!(
        "level {level}, {width}x{height} at {x},{y}: tiles {tiles:08x} layout {layout:08x} \
         objects {objects:08x} chance {chance:08x}"
    )
}

fn layout(world: &World, level: i32, area: Rect) -> Sum {
    let mut sum = Sum::default();
    for room in world.rooms(level, area).unwrap() {
        sum.add([room.id]).rect(room.bounds);
        for door in world.doors(level, room.id).unwrap() {
            sum.rect(door.bounds).add([door.side as u8]);
        }
        // The graph comes from the saved corridors, which no call lists.
        if !world.is_endless() {
            let node = world.room_node(level, room.id).unwrap();
            sum.add(node.distance).add(node.depth).add([
                node.is_start,
                node.is_exit,
                node.is_dead_end,
            ]);
            sum.add(world.room_neighbours(level, room.id).unwrap());
        }
    }
    let ChunkPos { x, y } = world.chunk_at(area.origin()).unwrap();
    for chunk in [(1, 1), (2, 1), (1, 2)].map(|(right, down)| ChunkPos::new(x + right, y + down)) {
        for portal in world.portals(level, chunk).unwrap() {
            sum.rect(portal.bounds).add([portal.side as u8]);
        }
        for node in world.bsp_nodes(level, chunk).unwrap() {
            sum.rect(node.bounds).add(node.parent).add([node.depth]).add(node.room);
        }
    }
    for cell in world.cells(level).unwrap() {
        sum.point(cell.position)
            .rect(cell.bounds)
            .add([cell.kind as u8, cell.doors])
            .add(cell.room);
    }
    sum
}

fn objects(world: &World, level: i32, area: Rect) -> Sum {
    let mut sum = Sum::default();
    sum.point(world.start(level).unwrap().unwrap());
    for object in world.objects(level, area).unwrap() {
        sum.add([object.id, object.kind.0.into(), object.facing as i64]).point(object.position);
        sum.add(object.room).add(world.payload(level, object.id).unwrap());
        if [ObjectKind::ENTRANCE, ObjectKind::EXIT].contains(&object.kind)
            && let Some(arrival) = world.stairs_destination(level, object.id).unwrap()
        {
            sum.add([arrival.level.into(), arrival.stairs]).point(arrival.position);
        }
    }
    sum
}

/// Games decorate with these numbers and do not save them.
fn chance(world: &World, level: i32, area: Rect) -> Sum {
    let (corner, mut variants) = (Rect::new(area.x, area.y, 8, 8), [0; 64]);
    world.read_variants(level, corner, 3, 5, &mut variants).unwrap();
    let mut sum = Sum::default();
    sum.add(variants).add(corner.points().map(|at| world.tile_random(level, at, 7).unwrap()));
    sum
}
