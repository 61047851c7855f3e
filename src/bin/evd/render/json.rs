//! A scene as JSON. Ids and the seed are strings, because they do not fit a JavaScript number.

use anyhow::Result;
use everdelve::{Direction, Point, Rect};
use serde_json::{Value, json};

use super::scene::Scene;

pub fn describe(scene: &Scene) -> Result<String> {
    let Scene { world, level, area, .. } = *scene;
    let passage = |bounds, side| json!({ "bounds": rect(bounds), "side": side_name(side) });
    let mut rooms = Vec::new();
    for room in world.rooms(level, area)? {
        let doors: Vec<_> = world
            .doors(level, room.id)?
            .iter()
            .map(|door| passage(door.bounds, door.side))
            .collect();
        rooms.push(json!({ "id": room.id.to_string(), "bounds": rect(room.bounds), "centre": point(room.centre()), "doors": doors }));
    }
    let mut portals = Vec::new();
    for chunk in area.chunks(world.chunk_size()) {
        let within =
            world.portals(level, chunk)?.into_iter().filter(|portal| portal.bounds.overlaps(area));
        portals.extend(within.map(|portal| passage(portal.bounds, portal.side)));
    }
    let about = json!({
        "seed": world.seed().to_string(),
        "level": level,
        "chunk_size": world.chunk_size(),
        "area": rect(area),
        "checksum": world.checksum(level, area)?,
        "rooms": rooms,
        "portals": portals,
        "path": scene.path.iter().copied().map(point).collect::<Vec<_>>(),
    });
    // The tiles skip `Value`, which would take 32 bytes for each.
    let rows: Vec<&[u8]> = scene.tiles.chunks(area.width.max(1) as usize).collect();
    let about = about.to_string();
    Ok(format!("{},\"tiles\":{}}}\n", &about[..about.len() - 1], serde_json::to_string(&rows)?))
}

fn point(Point { x, y }: Point) -> Value {
    json!({ "x": x, "y": y })
}

fn rect(Rect { x, y, width, height }: Rect) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

fn side_name(side: Direction) -> &'static str {
    ["north", "east", "south", "west"][side as usize]
}
