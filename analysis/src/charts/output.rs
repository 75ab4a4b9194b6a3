//! A chart as an SVG file, a PNG file, or a part of a page.

use resvg::tiny_skia::{Color, Pixmap, Transform};

use super::canvas::{Canvas, Target};
use super::chart::Chart;
use super::fonts::{self, escaped};
use super::layout;
use super::palette::PAPER;

const WIDTH: f64 = 960.0;
/// What is left of a phone's width within a page's margins.
const PHONE_WIDTH: f64 = 330.0;
/// The pixels of a PNG to one of the layout, unless the user gives a size.
const PNG_ZOOM: f64 = 1.5;

/// What a page with charts needs once in its `<head>`. They take its `--paper`, `--ink`, `--muted` and `--grid`.
pub const PAGE_HEAD: &str = concat!(
    "<style>\n",
    include_str!("page.css"),
    "</style>\n<script>\n",
    include_str!("page.js"),
    "</script>"
);
/// The two parts of that, for a page that links to them.
pub(crate) const PAGE_STYLES: &str = include_str!("page.css");
pub(crate) const PAGE_SCRIPT: &str = include_str!("page.js");

impl Chart {
    /// An SVG document.
    pub fn svg(&self) -> String {
        let (canvas, size) = self.sized(Target::File, 1.0);
        self.document(&canvas, size, "")
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let (canvas, size @ (width, height)) = self.sized(Target::Raster, PNG_ZOOM);
        let mut pixels = Pixmap::new(width, height).expect("a chart has a size");
        pixels.fill(Color::WHITE);
        resvg::render(
            &fonts::parse(&self.document(&canvas, size, "")),
            Transform::identity(),
            &mut pixels.as_mut(),
        );
        pixels.encode_png().expect("encoding into memory cannot fail")
    }

    /// A `<figure>` for a page that has [`PAGE_HEAD`]: one drawing for wide screens and one for phones.
    pub fn html(&self) -> String {
        self.html_of_size(None)
    }

    /// The same, with the wide drawing of this `size` if that is given.
    pub(crate) fn html_of_size(&self, size: Option<(f64, f64)>) -> String {
        let wide = ("wide", size.map_or(WIDTH, |size| size.0), size.map(|size| size.1));
        let drawings = [wide, ("narrow", PHONE_WIDTH, None)].map(|(class, width, height)| {
            let canvas = layout::draw(self, Target::Page, width, height);
            let tips = escaped(&serde_json::to_string(&canvas.tips).expect("tips are plain data"));
            let size = (width as u32, canvas.height as u32);
            self.document(&canvas, size, &format!(" class=\"{class}\" data-tips='{tips}'"))
        });
        format!("<figure class=\"chart\">\n{}</figure>", drawings.concat())
    }

    /// The drawing and its size in pixels. A large size enlarges the text too.
    fn sized(&self, target: Target, zoom: f64) -> (Canvas, (u32, u32)) {
        let Some(size) = self.size else {
            let canvas = layout::draw(self, target, WIDTH, None);
            let size = ((WIDTH * zoom) as u32, (canvas.height * zoom).round() as u32);
            return (canvas, size);
        };
        let (width, height) = (f64::from(size.0), f64::from(size.1));
        let zoom = (width / WIDTH).min(height / 500.0).max(1.0).min(width / PHONE_WIDTH);
        (layout::draw(self, target, (width / zoom).round(), Some(height / zoom)), size)
    }

    fn document(&self, canvas: &Canvas, (width, height): (u32, u32), attributes: &str) -> String {
        let (view, title) = (format!("0 0 {} {}", canvas.width, canvas.height.round()), escaped(&self.title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{view}\" \
             font-family=\"DejaVu Sans,Verdana,sans-serif\" stroke-linejoin=\"round\" role=\"img\" \
             aria-label='{title}'{attributes}>\n<rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            canvas.body
        )
    }
}
