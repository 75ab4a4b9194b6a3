//! A picture being written as SVG, in CSS pixels.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::fonts::{self, BUILT_IN, escaped};
use super::palette::{COLOURS, Colour, PAPER};

pub(super) type Pixel = (f64, f64);

/// What will become of the picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    File,
    /// Its values can be pointed at.
    Page,
    /// We choose its fonts.
    Raster,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and read from the bottom up.
    Upright,
    /// Rising to its end at 45 degrees.
    Slanted,
}

/// The values of one series for `page.js`: a heading, the names of x and y, and each place with its x and y.
pub(super) type Tips = (String, String, String, Vec<(i32, i32, String, String)>);

pub(super) struct Canvas {
    pub target: Target,
    pub width: f64,
    /// How far down it is filled.
    pub height: f64,
    pub body: String,
    pub tips: Vec<Tips>,
    /// What must be said under the picture about what was drawn.
    pub footnotes: BTreeSet<String>,
}

/// A coordinate, to a tenth of a pixel.
struct Px(f64);

impl fmt::Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0.abs() * 10.0).round() as u32;
        out.write_str(if self.0 < 0.0 { "-" } else { "" })?;
        out.write_str(itoa::Buffer::new().format(tenths / 10))?;
        out.write_str(["", ".1", ".2", ".3", ".4", ".5", ".6", ".7", ".8", ".9"][tenths as usize % 10])
    }
}

struct Path<'a>(&'a [Pixel]);

impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&(x, y)| write!(out, "{},{} ", Px(x), Px(y)))
    }
}

fn faded(opacity: f64) -> String {
    if opacity < 1.0 { format!(r#" opacity="{opacity}""#) } else { String::new() }
}

impl Canvas {
    pub fn new(target: Target, width: f64) -> Self {
        Self { target, width, height: 0.0, body: String::new(), tips: Vec::new(), footnotes: BTreeSet::new() }
    }

    pub fn is_narrow(&self) -> bool {
        self.width < 520.0
    }

    pub fn margin(&self) -> f64 {
        if self.is_narrow() { 6.0 } else { 20.0 }
    }

    fn put(&mut self, element: fmt::Arguments) {
        _ = writeln!(self.body, "{element}");
    }

    pub fn line(&mut self, points: &[Pixel], colour: Colour, width: f64) {
        self.dashed(points, colour, width, "");
    }

    pub fn dashed(&mut self, points: &[Pixel], colour: Colour, width: f64, dashes: &str) {
        let dashes =
            if dashes.is_empty() { String::new() } else { format!(r#" stroke-dasharray="{dashes}""#) };
        let (points, width) = (Path(points), Px(width));
        self.put(format_args!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>"#
        ));
    }

    pub fn area(&mut self, points: &[Pixel], colour: Colour, opacity: f64) {
        self.put(format_args!(r#"<polygon points="{}" fill="{colour}"{}/>"#, Path(points), faded(opacity)));
    }

    pub fn rect(&mut self, from: Pixel, to: Pixel, colour: Colour, opacity: f64) {
        let [x, y, width, height] =
            [from.0.min(to.0), from.1.min(to.1), (to.0 - from.0).abs(), (to.1 - from.1).abs()].map(Px);
        let opacity = faded(opacity);
        self.put(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"{opacity}/>"#
        ));
    }

    /// The mark of series `index`: shapes tell series apart where colours cannot.
    pub fn mark(&mut self, index: usize, colour: Colour, (x, y): Pixel, radius: f64) {
        let (near, far) = (radius * 0.9, radius * 1.3);
        match (index % COLOURS + index / COLOURS) % 4 {
            0 => self.put(format_args!(
                r#"<circle cx="{}" cy="{}" r="{}" fill="{colour}"/>"#,
                Px(x),
                Px(y),
                Px(radius)
            )),
            1 => self.rect((x - near, y - near), (x + near, y + near), colour, 1.0),
            2 => self.area(&[(x, y - far), (x + far, y + near), (x - far, y + near)], colour, 1.0),
            _ => self.area(&[(x, y - far), (x + far, y), (x, y + far), (x - far, y)], colour, 1.0),
        }
    }

    /// What `draw` puts outside the rectangle is cut off.
    pub fn clipped(&mut self, from: Pixel, to: Pixel, draw: impl FnOnce(&mut Canvas)) {
        // A page holds many pictures, so equal names must mean equal shapes.
        let name = format!("clip-{}-{:.0}-{:.0}-{:.0}-{:.0}", self.width, from.0, from.1, to.0, to.1);
        self.put(format_args!(r#"<clipPath id="{name}">"#));
        self.rect(from, to, PAPER, 1.0);
        self.put(format_args!(r#"</clipPath><g clip-path="url(#{name})">"#));
        draw(self);
        self.put(format_args!("</g>"));
    }

    /// `at` is halfway up the letters.
    pub fn text(&mut self, text: &str, (x, y): Pixel, size: f64, colour: Colour, align: Align) {
        let (anchor, before, turn) = match align {
            Align::Left => ("", 0.0, 0),
            Align::Centre => (r#" text-anchor="middle""#, 0.5, 0),
            Align::Right => (r#" text-anchor="end""#, 1.0, 0),
            Align::Upright => (r#" text-anchor="middle""#, 0.5, -90),
            Align::Slanted => (r#" text-anchor="end""#, 1.0, -45),
        };
        let turn = if turn == 0 {
            String::new()
        } else {
            format!(r#" transform="rotate({turn} {} {})""#, Px(x), Px(y))
        };
        let put = |canvas: &mut Canvas, text: &str, x: f64, more: &str| {
            let (x, y, text) = (Px(x), Px(y + size * 0.35), escaped(text));
            canvas.put(format_args!(
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{more}{turn}>{text}</text>"#
            ));
        };
        if self.target == Target::Raster && !text.is_ascii() {
            let mut x = x - before * fonts::width(text, size);
            for (font, run) in fonts::runs(text) {
                put(
                    self,
                    &run,
                    x,
                    &format!(r#" font-family="f{}" xml:space="preserve""#, font.unwrap_or(BUILT_IN)),
                );
                x += size * fonts::run_width(font, &run);
                if font.is_none() {
                    self.footnotes.insert("A box stands for a letter that no installed font has.".into());
                }
            }
        } else if !text.is_empty() {
            put(self, text, x, anchor);
        }
    }

    /// Adds lines of text across the picture.
    pub fn paragraph(&mut self, text: &str, size: f64, colour: Colour) {
        let (room, most) = (self.width - 2.0 * self.margin(), if self.is_narrow() { 12 } else { 5 });
        for line in fonts::wrap(text, size, room, most) {
            self.text(&line, (self.margin(), self.height + size * 0.7), size, colour, Align::Left);
            self.height += (size * 1.4).round();
        }
    }
}
