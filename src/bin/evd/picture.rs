//! Pictures, and their PNG form.

use anyhow::{Result, ensure};
use everdelve::{Point, Rect};
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};

pub type Colour = [u8; 3];
/// A colour and its opacity.
pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];
/// The colour of text on black.
pub const INK: Colour = [0xdc, 0xd5, 0xc3];
/// The side of a letter, in pixels.
pub const LETTER: i32 = 8;

pub fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * LETTER
}

pub fn opaque([red, green, blue]: Colour) -> Pixel {
    [red, green, blue, u8::MAX]
}

const MAX_PIXELS: u64 = 1 << 28;

pub struct Picture {
    bounds: Rect,
    pixels: Vec<Pixel>,
}

impl Picture {
    /// A black picture for `width` by `height` squares of `scale` pixels.
    pub fn new(width: i32, height: i32, scale: i32) -> Result<Self> {
        let bounds = Self::checked_bounds(width, height, scale)?;
        Ok(Self { bounds, pixels: vec![opaque([0; 3]); bounds.area()] })
    }

    /// The pixels of such a picture, unless they are none or too many.
    pub fn checked_bounds(width: i32, height: i32, scale: i32) -> Result<Rect> {
        let [width, height] = [width, height].map(|side| side as u64 * scale as u64);
        ensure!(width > 0 && height > 0, "the picture would be empty");
        ensure!(
            width.saturating_mul(height) <= MAX_PIXELS,
            "the picture would be {width}x{height} pixels, and the limit is {MAX_PIXELS} in all: lower --scale or the size"
        );
        Ok(Rect::new(0, 0, width as i32, height as i32))
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Copies `other`, which must fit, with its top left pixel at `corner`.
    pub fn paste(&mut self, other: &Self, corner: Point) {
        for (y, row) in (0..).zip(other.pixels.chunks(other.bounds.width as usize)) {
            self.pixels[self.bounds.index_of(corner + Point::new(0, y))..][..row.len()]
                .copy_from_slice(row);
        }
    }

    /// A picture of this, with `other` on its right.
    pub fn beside(&self, other: &Self) -> Result<Self> {
        let (left, right) = (self.bounds, other.bounds);
        let mut both = Self::new(left.width + right.width, left.height.max(right.height), 1)?;
        both.paste(self, Point::default());
        both.paste(other, Point::new(left.width, 0));
        Ok(both)
    }

    pub fn write(&mut self, text: &str, corner: Point, colour: Colour) {
        for (place, letter) in (0..).zip(text.chars()) {
            let rows = BASIC_FONTS.get(letter).or(LATIN_FONTS.get(letter)).or(BASIC_FONTS.get('?'));
            let is_inked =
                |at: &Point| rows.is_some_and(|rows| rows[at.y as usize] >> at.x & 1 == 1);
            for at in Rect::new(0, 0, LETTER, LETTER).points().filter(is_inked) {
                self.fill(Rect::square(corner + at + Point::new(LETTER * place, 0), 1), colour);
            }
        }
    }

    /// Paints a straight line, which has one of `widths` at each end.
    pub fn line(&mut self, [from, to]: [Point; 2], widths: [i32; 2], colour: Colour) {
        let steps = i64::from((to.x - from.x).abs().max((to.y - from.y).abs()).max(1));
        for step in 0..=steps {
            let between = |a: i32, b: i32| a + (i64::from(b - a) * step / steps) as i32;
            let width = between(widths[0], widths[1]);
            let corner =
                Point::new(between(from.x, to.x) - width / 2, between(from.y, to.y) - width / 2);
            self.fill(Rect::square(corner, width), colour);
        }
    }

    /// Paints the part of `area`, in pixels, that lies within the picture.
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.set(area, opaque(colour));
    }

    /// The same with any opacity. It replaces what was there.
    pub fn set(&mut self, area: Rect, pixel: Pixel) {
        let area = area.intersection(self.bounds);
        for y in (area.y..area.bottom()).filter(|_| area.width > 0) {
            self.pixels[self.bounds.index_of(Point::new(area.x, y))..][..area.width as usize]
                .fill(pixel);
        }
    }

    /// Paints the outermost pixels of `area`.
    pub fn outline(&mut self, area: Rect, colour: Colour) {
        self.fill(Rect { height: 1, ..area }, colour);
        self.fill(Rect { width: 1, ..area }, colour);
        self.fill(Rect { y: area.bottom() - 1, height: 1, ..area }, colour);
        self.fill(Rect { x: area.right() - 1, width: 1, ..area }, colour);
    }

    /// It has an alpha channel only if some pixel needs one.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.bounds.width as u32, self.bounds.height as u32);
        let is_opaque = self.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        encoder.set_color(if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        if is_opaque {
            let colours: Vec<Colour> = self.pixels.iter().map(|&[colour @ .., _]| colour).collect();
            writer.write_image_data(colours.as_flattened())?;
        } else {
            writer.write_image_data(self.pixels.as_flattened())?;
        }
        writer.finish()?;
        Ok(bytes)
    }
}
