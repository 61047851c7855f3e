//! A scene as a picture.

use anyhow::Result;
use everdelve::Rect;

use super::scene::Scene;
use crate::picture::Picture;

pub fn draw(scene: &Scene, scale: i32) -> Result<Picture> {
    let mut picture = Picture::new(scene.area.width, scene.area.height, scale)?;
    let in_pixels = |tiles: Rect| {
        let tiles = tiles.intersection(scene.area.grown(1)).relative_to(scene.area.origin());
        Rect::new(tiles.x * scale, tiles.y * scale, tiles.width * scale, tiles.height * scale)
    };
    for (at, style) in scene.area.points().zip(scene.tile_styles()) {
        picture.fill(in_pixels(Rect::square(at, 1)), style.colour);
    }
    for &(bounds, style) in scene.outlines.iter().filter(|(bounds, _)| bounds.overlaps(scene.area))
    {
        picture.outline(in_pixels(bounds), style.colour);
    }
    for &(at, style) in scene.marks.iter().filter(|(at, _)| scene.area.contains(*at)) {
        picture.fill(in_pixels(Rect::square(at, 1)), style.colour);
    }
    Ok(picture)
}
