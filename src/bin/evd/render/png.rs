//! A scene as a picture.

use anyhow::Result;
use everdelve::{Point, Rect};

use super::scene::Scene;
use super::style;
use crate::picture::Picture;

pub fn draw(scene: &Scene, scale: i32) -> Result<Picture> {
    let mut picture = Picture::new(scene.area.width, scene.area.height, scale)?;
    paint(scene, scale, &mut picture, Point::default());
    Ok(picture)
}

/// Paints the scene with its top left pixel at `corner`.
pub fn paint(scene: &Scene, scale: i32, picture: &mut Picture, corner: Point) {
    let in_pixels = |tiles: Rect| {
        let tiles = tiles.intersection(scene.area.grown(1)).relative_to(scene.area.origin());
        Rect::new(tiles.x * scale, tiles.y * scale, tiles.width * scale, tiles.height * scale)
            .moved(corner)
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
    for object in &scene.objects {
        let tile = in_pixels(Rect::square(object.position, 1));
        if scale >= 3 {
            picture.fill(tile.grown(1), style::OBJECT_RIM);
        }
        picture.fill(tile, style::of_object(object.kind).colour);
    }
}
