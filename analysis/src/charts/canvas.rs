//! A picture as a list of shapes, in CSS pixels, and the font that measures its text.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScale, PxScaleFont, ScaleFont};
use plotters::style::RGBColor;

pub(super) const WIDTH: f64 = 960.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and read from the bottom up.
    Upright,
}

pub(super) enum Shape {
    Line { points: Vec<Point>, colour: RGBColor, width: f64 },
    Area { points: Vec<Point>, colour: RGBColor, opacity: f64 },
    Box { from: Point, to: Point, colour: RGBColor, opacity: f64 },
    Dot { at: Point, radius: f64, colour: RGBColor },
    Text { text: String, at: Point, size: f64, colour: RGBColor, align: Align },
}

#[derive(Default)]
pub(super) struct Canvas {
    pub(super) height: f64,
    pub(super) shapes: Vec<Shape>,
}

impl Canvas {
    pub(super) fn line(&mut self, points: Vec<Point>, colour: RGBColor, width: f64) {
        self.shapes.push(Shape::Line { points, colour, width });
    }

    pub(super) fn area(&mut self, points: Vec<Point>, colour: RGBColor, opacity: f64) {
        self.shapes.push(Shape::Area { points, colour, opacity });
    }

    pub(super) fn rect(&mut self, from: Point, to: Point, colour: RGBColor, opacity: f64) {
        self.shapes.push(Shape::Box { from, to, colour, opacity });
    }

    /// `at` is halfway up the letters.
    pub(super) fn text(&mut self, text: &str, at: Point, size: f64, colour: RGBColor, align: Align) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text { text: printable(text).collect(), at, size, colour, align });
        }
    }

    /// The mark of series `index`: shapes tell series apart where colours cannot.
    pub(super) fn mark(&mut self, index: usize, colour: RGBColor, (x, y): Point, radius: f64) {
        let (near, far) = (radius * 0.9, radius * 1.3);
        match (index + index / super::palette::COLOURS) % 4 {
            0 => self.shapes.push(Shape::Dot { at: (x, y), radius, colour }),
            1 => self.rect((x - near, y - near), (x + near, y + near), colour, 1.0),
            2 => self.area(vec![(x, y - far), (x + far, y + near), (x - far, y + near)], colour, 1.0),
            _ => self.area(vec![(x, y - far), (x + far, y), (x, y + far), (x - far, y)], colour, 1.0),
        }
    }
}

/// XML cannot hold control characters, even escaped.
fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') { ' ' } else { c })
}

/// DejaVu Sans with an em of `size` pixels.
pub(super) fn font(size: f64) -> PxScaleFont<&'static FontRef<'static>> {
    static FONT: LazyLock<FontRef<'static>> =
        LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the bundled font parses"));
    let em = FONT.units_per_em().expect("the bundled font has an em size");
    FONT.as_scaled(PxScale::from(size as f32 * FONT.height_unscaled() / em))
}

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let font = font(size);
    printable(text).map(|c| f64::from(font.h_advance(font.glyph_id(c)))).sum()
}

/// `text`, cut with an ellipsis if it is wider than `room`.
pub(super) fn shorten(text: &str, size: f64, room: f64) -> String {
    // Marks that combine have no width, so width alone would not bound the length.
    let mut kept: String = text.chars().take(200).collect();
    if kept.len() == text.len() && text_width(text, size) <= room {
        return kept;
    }
    while text_width(&kept, size) + size > room && kept.pop().is_some() {}
    kept + "…"
}
