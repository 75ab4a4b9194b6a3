//! The flags of every command that draws.

use loopsim_analysis::charts::{Figure, Spacing};
use loopsim_core::{Time, parse_duration};

/// Below this nothing can be read, and above it a PNG takes hundreds of MB to draw.
const SIDES: std::ops::RangeInclusive<u32> = 100..=8000;

pub const FLAGS: [&str; 8] =
    ["--title", "--x-label", "--y-label", "--x-scale", "--y-scale", "--x-range", "--y-range", "--size"];

type Range = [Option<f64>; 2];

#[derive(clap::Args, Clone, Debug, Default)]
pub struct FigureFlags {
    /// The title of each chart
    #[arg(long, value_name = "TEXT", help_heading = "Charts")]
    title: Option<String>,
    /// The label of the x axis
    #[arg(long, value_name = "TEXT", help_heading = "Charts")]
    x_label: Option<String>,
    /// The label of the y axis; repeat it for further y axes, or for a heatmap's colours
    #[arg(long, value_name = "TEXT", help_heading = "Charts")]
    y_label: Vec<String>,
    /// The spacing of the x axis [default: as the data call for]
    #[arg(long, value_name = "SCALE", ignore_case = true, help_heading = "Charts")]
    x_scale: Option<Scale>,
    /// The spacing of the y axis, or of a heatmap's colours [default: as the data call for]
    #[arg(long, value_name = "SCALE", ignore_case = true, help_heading = "Charts")]
    y_scale: Option<Scale>,
    /// The ends of the x axis, in its own unit; either may be left out
    #[arg(long, value_name = "LO..HI", value_parser = range, allow_hyphen_values = true, help_heading = "Charts")]
    x_range: Option<Range>,
    /// The ends of the y axis, or of a heatmap's colours
    #[arg(long, value_name = "LO..HI", value_parser = range, allow_hyphen_values = true, help_heading = "Charts")]
    y_range: Option<Range>,
    /// The size of each chart's file in pixels, as in 640x400
    #[arg(long, value_name = "WxH", value_parser = size, help_heading = "Charts")]
    size: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Scale {
    Linear,
    Log,
}

impl FigureFlags {
    pub fn figure(&self) -> Figure {
        let spacing = |scale| match scale {
            Scale::Linear => Spacing::Linear,
            Scale::Log => Spacing::Log,
        };
        Figure {
            title: self.title.clone(),
            x_label: self.x_label.clone(),
            y_labels: self.y_label.clone(),
            x_scale: self.x_scale.map(spacing),
            y_scale: self.y_scale.map(spacing),
            x_range: self.x_range.unwrap_or_default(),
            y_range: self.y_range.unwrap_or_default(),
            size: self.size,
        }
    }
}

/// Plain numbers only: `2s` would mislead on an axis that counts in seconds.
fn range(text: &str) -> Result<Range, String> {
    ends(text, |end| {
        end.parse().ok().ok_or(format!("`{end}` is not a number; give it in the axis's own unit"))
    })
}

pub fn window(text: &str) -> Result<(Time, Time), String> {
    let [from, to] = ends(text, |end| parse_duration(end).map(Time::ms))?;
    Ok((from.map_or(Time::ZERO, Time::from_ms), to.map_or(Time::NEVER, Time::from_ms)))
}

fn ends(text: &str, read: impl Fn(&str) -> Result<f64, String>) -> Result<Range, String> {
    let (low, high) =
        text.split_once("..").ok_or("write both ends with two dots between them, as in 0..50")?;
    let [low, high] =
        [low, high].map(|end| Some(end.trim()).filter(|end| !end.is_empty()).map(&read).transpose());
    match [low?, high?] {
        ends if ends.iter().flatten().any(|end| !end.is_finite()) => Err("its ends must be finite".into()),
        [Some(low), Some(high)] if low >= high => Err("its first end must be below its second".into()),
        ends => Ok(ends),
    }
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| SIDES.contains(pixels));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| {
        format!("write it as in 640x400, each side from {} to {} pixels", SIDES.start(), SIDES.end())
    })
}
