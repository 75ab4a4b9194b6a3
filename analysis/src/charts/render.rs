//! Draws a canvas with plotters, whose coordinates are whole numbers: both formats are drawn
//! enlarged and then scaled down, which gives SVG fractions of a pixel and PNG smooth edges.

use ab_glyph::ScaleFont;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Align, Canvas, Point, Shape, WIDTH, font, text_width};
use super::palette::PAPER;

const SVG_ZOOM: f64 = 4.0;
const PNG_ZOOM: f64 = 3.0;
const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";
/// plotters divides a font's size by this before writing it to SVG.
const PLOTTERS_EM: f64 = 1.24;

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub(super) fn svg(canvas: &Canvas) -> String {
    let (width, height) = size(canvas, SVG_ZOOM);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        let sheet = Sheet { area, zoom: SVG_ZOOM, raster: false };
        sheet.draw(canvas).expect("drawing into a string cannot fail");
    }
    let dimensions = |(width, height): (u32, u32)| format!(r#"width="{width}" height="{height}""#);
    svg.replacen(
        &dimensions((width, height)),
        &(dimensions(size(canvas, 1.0)) + r#" stroke-linejoin="round""#),
        1,
    )
}

pub(super) fn png(canvas: &Canvas) -> Vec<u8> {
    let (width, height) = size(canvas, PNG_ZOOM);
    let mut pixels = vec![0; width as usize * height as usize * 3];
    {
        let area = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        let sheet = Sheet { area, zoom: PNG_ZOOM, raster: true };
        sheet.draw(canvas).expect("drawing into memory cannot fail");
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width / 2, height / 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&halve(&pixels, width as usize)))
        .expect("encoding into memory cannot fail");
    file
}

fn size(canvas: &Canvas, zoom: f64) -> (u32, u32) {
    ((WIDTH * zoom) as u32, ((canvas.height / 2.0).ceil() * 2.0 * zoom) as u32)
}

/// Averages each square of four RGB pixels.
fn halve(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut half = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(width * 6) {
        let (upper, lower) = rows.split_at(width * 3);
        for (a, b) in upper.chunks_exact(6).zip(lower.chunks_exact(6)) {
            let mean = |c: usize| ((a[c] as u16 + a[c + 3] as u16 + b[c] as u16 + b[c + 3] as u16) / 4) as u8;
            half.extend_from_slice(&[mean(0), mean(1), mean(2)]);
        }
    }
    half
}

struct Sheet<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    zoom: f64,
    raster: bool,
}

impl<B: DrawingBackend> Sheet<B> {
    fn draw(&self, canvas: &Canvas) -> Drawn<B> {
        self.area.fill(&PAPER)?;
        canvas.shapes.iter().try_for_each(|shape| self.shape(shape))?;
        self.area.present()
    }

    fn shape(&self, shape: &Shape) -> Drawn<B> {
        match *shape {
            Shape::Line { ref points, colour, width } => self.line(points, colour, width),
            Shape::Area { ref points, colour, opacity } => {
                self.area.draw(&Polygon::new(self.path(points), colour.mix(opacity)))
            }
            Shape::Box { from, to, colour, opacity } => {
                // A bitmap's rectangle includes its far edge, which would overlap the next one.
                let (from, (right, bottom), edge) = (self.at(from), self.at(to), i32::from(self.raster));
                let to = ((right - edge).max(from.0), (bottom - edge).max(from.1));
                self.area.draw(&Rectangle::new([from, to], colour.mix(opacity).filled()))
            }
            Shape::Dot { at, radius, colour } => self.area.draw(&Circle::new(
                self.at(at),
                (radius * self.zoom).round() as i32,
                colour.filled(),
            )),
            Shape::Text { ref text, at, size, colour, align } if self.raster => {
                self.glyphs(text, at, size, colour, align)
            }
            Shape::Text { ref text, at, size, colour, align } => self.text(text, at, size, colour, align),
        }
    }

    fn at(&self, (x, y): Point) -> (i32, i32) {
        ((x * self.zoom).round() as i32, (y * self.zoom).round() as i32)
    }

    fn path(&self, points: &[Point]) -> Vec<(i32, i32)> {
        let mut path: Vec<_> = points.iter().map(|&point| self.at(point)).collect();
        path.dedup();
        path
    }

    fn line(&self, points: &[Point], colour: RGBColor, width: f64) -> Drawn<B> {
        let (path, style) = (self.path(points), colour.stroke_width((width * self.zoom).round() as u32));
        if !self.raster {
            return self.area.draw(&PathElement::new(path, style));
        }
        // Segment by segment, because plotters' mitred joins shoot spikes out of sharp turns.
        path.windows(2).try_for_each(|segment| self.area.draw(&PathElement::new(segment, style)))
    }

    fn text(&self, text: &str, at: Point, size: f64, colour: RGBColor, align: Align) -> Drawn<B> {
        let (anchor, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upright => (HPos::Center, FontTransform::Rotate270),
        };
        let font = (FAMILY, size * self.zoom * PLOTTERS_EM).into_font().transform(turn);
        self.area.draw_text(text, &font.color(&colour).pos(Pos::new(anchor, VPos::Center)), self.at(at))
    }

    /// plotters' own bitmap text drops each glyph's side bearing, which makes words uneven.
    fn glyphs(&self, text: &str, at: Point, size: f64, colour: RGBColor, align: Align) -> Drawn<B> {
        let (size, (x, y)) = (size * self.zoom, self.at(at));
        let font = font(size);
        let mut pen = match align {
            Align::Left => 0.0,
            Align::Centre | Align::Upright => -text_width(text, size) as f32 / 2.0,
            Align::Right => -text_width(text, size) as f32,
        };
        let mut ink = Vec::new();
        for c in text.chars() {
            let mut glyph = font.scaled_glyph(c);
            glyph.position = ab_glyph::point(pen, size as f32 * 0.3);
            pen += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|u, v, cover| {
                    ink.push((corner.x as i32 + u as i32, corner.y as i32 + v as i32, cover))
                });
            }
        }
        ink.into_iter().filter(|&(.., cover)| cover > 0.02).try_for_each(|(u, v, cover)| {
            let pixel = if align == Align::Upright { (x + v, y - u) } else { (x + u, y + v) };
            self.area.draw_pixel(pixel, &colour.mix(f64::from(cover.min(1.0))))
        })
    }
}
