//! Colours. `page.css` matches some of them by value, to swap them in dark mode.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Colour(u32);

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06X}", self.0)
    }
}

pub(super) const PAPER: Colour = Colour(0xFFFFFF);
pub(super) const INK: Colour = Colour(0x1B1F24);
pub(super) const MUTED: Colour = Colour(0x59636E);
pub(super) const GRID: Colour = Colour(0xE4E7EB);
pub(super) const ALERT: Colour = Colour(0xE8112D);
/// For a cell whose place among the others is not known.
pub(super) const UNKNOWN: Colour = Colour(0xBDBDBD);

pub(crate) const COLOURS: usize = 10;
pub(super) const GREY: usize = 7;

/// Okabe and Ito's set for colour-blind readers, with wine and grey in place of its yellow and black. Then red
/// and violet.
const SERIES: [u32; COLOURS] =
    [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x882255, 0x808080, 0xE8112D, 0x7447E0];

pub(super) fn series(index: usize) -> Colour {
    Colour(SERIES[index % COLOURS])
}

/// Black or white, whichever is legible on `fill`. Not ink and paper, which a dark page would swap.
pub(super) fn text_on(fill: Colour) -> Colour {
    let [_, red, green, blue] = fill.0.to_be_bytes().map(f64::from);
    Colour(if 0.3 * red + 0.59 * green + 0.11 * blue < 125.0 { 0xFEFEFE } else { 0 })
}

/// The CSS forms of the colour of series `index`, and of text on it.
pub(crate) fn css_colours(index: usize) -> (String, String) {
    (series(index).to_string(), text_on(series(index)).to_string())
}

/// Viridis at `share` of its range: ordered by lightness, so it reads in grey too.
pub(super) fn ramp(share: f64) -> Colour {
    const STOPS: [[f64; 3]; 5] =
        [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [253., 231., 37.]];
    let position = share.clamp(0.0, 1.0) * 4.0;
    let below = (position as usize).min(3);
    let mix = |c: usize| {
        let (from, to) = (STOPS[below][c], STOPS[below + 1][c]);
        (from + (to - from) * (position - below as f64)).round() as u8
    };
    Colour(u32::from_be_bytes([0, mix(0), mix(1), mix(2)]))
}
