//! Colours. The report's stylesheet matches the neutral ones by value, to swap them in dark mode.

use plotters::style::RGBColor;

pub(super) const PAPER: RGBColor = RGBColor(0xFF, 0xFF, 0xFF);
pub(super) const INK: RGBColor = RGBColor(0x1B, 0x1F, 0x24);
pub(super) const MUTED: RGBColor = RGBColor(0x59, 0x63, 0x6E);
pub(super) const GRID: RGBColor = RGBColor(0xE4, 0xE7, 0xEB);

pub(crate) const COLOURS: usize = 8;

/// Okabe and Ito's set for colour-blind readers, with wine and grey in place of its yellow and black.
const SERIES: [RGBColor; COLOURS] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x80, 0x80, 0x80),
];

pub(super) fn series(index: usize) -> RGBColor {
    SERIES[index % SERIES.len()]
}

/// Black or white, whichever is legible on `fill`. Not ink and paper, which a dark page would swap.
pub(super) fn text_on(fill: RGBColor) -> RGBColor {
    let brightness = 0.3 * f64::from(fill.0) + 0.59 * f64::from(fill.1) + 0.11 * f64::from(fill.2);
    if brightness < 125.0 { RGBColor(254, 254, 254) } else { RGBColor(0, 0, 0) }
}

/// The CSS forms of the colour of series `index`, and of text on it.
pub(crate) fn css_colours(index: usize) -> (String, String) {
    let css = |RGBColor(r, g, b)| format!("#{r:02X}{g:02X}{b:02X}");
    (css(series(index)), css(text_on(series(index))))
}

/// Viridis at `share` of its range: ordered by lightness, so it reads in grey too.
pub(super) fn ramp(share: f64) -> RGBColor {
    const STOPS: [[f64; 3]; 5] =
        [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [253., 231., 37.]];
    let position = share.clamp(0.0, 1.0) * 4.0;
    let below = (position as usize).min(3);
    let mix = |c: usize| {
        let (from, to) = (STOPS[below][c], STOPS[below + 1][c]);
        (from + (to - from) * (position - below as f64)).round() as u8
    };
    RGBColor(mix(0), mix(1), mix(2))
}
