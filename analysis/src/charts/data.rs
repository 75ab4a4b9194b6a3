//! What a chart is made of.

/// One axis: its label, with the unit, and how values are placed along it.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: String,
    pub(super) spacing: Spacing,
    /// An end that is absent follows the data.
    pub(super) range: [Option<f64>; 2],
    /// For an axis that chose its own unit of time, how many ms that is. Otherwise 1.
    pub(super) unit: f64,
}

/// How values are placed along an axis.
#[derive(Clone, Debug, PartialEq)]
pub enum Spacing {
    Linear,
    /// If the data reach zero or below, the axis turns linear near zero, so that nothing is lost.
    Log,
    /// Logarithmic if a linear axis would crowd the data into a corner.
    Auto,
    /// A value is an index into these.
    Names(Vec<String>),
    /// Percentiles from p50 to p99.9, with equal room for each further nine.
    Tail,
}

impl Axis {
    /// A linear axis.
    pub fn new(label: impl Into<String>) -> Self {
        Self::spaced(label, Spacing::Linear)
    }

    pub fn log(label: impl Into<String>) -> Self {
        Self::spaced(label, Spacing::Log)
    }

    pub fn auto(label: impl Into<String>) -> Self {
        Self::spaced(label, Spacing::Auto)
    }

    pub fn categories(label: impl Into<String>, names: Vec<String>) -> Self {
        Self::spaced(label, Spacing::Names(names))
    }

    /// A linear axis for `name` that covers `span` ms, and its unit in ms.
    pub(crate) fn of_time(name: &str, span: f64) -> (Self, f64) {
        let (symbol, unit) = time_unit(span);
        (Self { unit, ..Self::new(format!("{name} ({symbol})")) }, unit)
    }

    /// Fixes either end, unless the user gives a range.
    pub fn within(self, range: [Option<f64>; 2]) -> Self {
        Self { range, ..self }
    }

    pub fn spaced(label: impl Into<String>, spacing: Spacing) -> Self {
        Self { label: label.into(), spacing, range: [None; 2], unit: 1.0 }
    }
}

/// What a shade over time stands for.
pub(crate) const HIDDEN: &str = "page hidden";

/// The unit in which times of up to `longest` ms read best, and its length in ms.
pub(crate) fn time_unit(longest: f64) -> (&'static str, f64) {
    if longest > 20_000.0 { ("s", 1000.0) } else { ("ms", 1.0) }
}

/// One value, and how far it can be trusted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) interval: Option<(f64, f64)>,
    pub(super) x_interval: Option<(f64, f64)>,
    pub(super) lower_bound: bool,
    pub(super) x_lower_bound: bool,
    pub(super) doubt: Option<Box<str>>,
    pub(super) about: Option<Box<str>>,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, ..Self::default() }
    }

    /// A place without a value, at which a line breaks.
    pub fn gap(x: f64) -> Self {
        Self::new(x, f64::NAN)
    }

    pub fn interval(self, interval: Option<(f64, f64)>) -> Self {
        Self { interval: interval.filter(|(low, high)| low.is_finite() && high.is_finite()), ..self }
    }

    pub fn x_interval(self, interval: Option<(f64, f64)>) -> Self {
        Self { x_interval: interval.filter(|(low, high)| low.is_finite() && high.is_finite()), ..self }
    }

    /// Whether the true value is higher.
    pub fn lower_bound(self, lower_bound: bool) -> Self {
        Self { lower_bound, ..self }
    }

    /// Whether the true x is higher.
    pub fn x_lower_bound(self, x_lower_bound: bool) -> Self {
        Self { x_lower_bound, ..self }
    }

    /// Why it cannot be taken at face value, or why a gap has none, in a few words that stand beside it.
    pub fn doubted(self, doubt: String) -> Self {
        Self { doubt: (!doubt.is_empty()).then(|| doubt.into()), ..self }
    }

    /// Its name, which a page shows on hover. It stands beside the point on a line, or among few marks.
    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into().into()), ..self }
    }

    pub(super) fn is_gap(&self) -> bool {
        !self.y.is_finite()
    }
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Line,
    /// A cumulative distribution.
    Steps,
    Marks,
}

/// A labelled set of points. Series with one label have one colour in all panels of a chart.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) label: String,
    pub(super) points: Vec<Point>,
    pub(super) colour: Option<usize>,
    pub(super) style: Option<Style>,
    /// Whether its points are separate cases, though a line joins them.
    pub(super) is_joined: bool,
    pub(super) is_over_time: bool,
}

impl Series {
    /// A series of plain `(x, y)` pairs.
    pub fn new(label: impl Into<String>, points: Vec<(f64, f64)>) -> Self {
        Self::of(label, points.into_iter().map(|(x, y)| Point::new(x, y)).collect())
    }

    /// The points may come in any order. An empty label keeps the series out of the legend.
    pub fn of(label: impl Into<String>, mut points: Vec<Point>) -> Self {
        points.retain(|point| point.x.is_finite());
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        Self { label: label.into(), points, colour: None, style: None, is_joined: false, is_over_time: false }
    }

    /// Gives it this colour of the palette, to match another chart.
    pub fn coloured(self, colour: usize) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Makes it grey.
    pub fn faint(self) -> Self {
        self.coloured(super::palette::GREY)
    }

    /// Draws it as a line, even among marks.
    pub fn joined(self) -> Self {
        Self { style: Some(Style::Line), is_joined: true, ..self }
    }

    /// Makes it a course over time, which breaks wherever the next point is much longer in coming than is usual.
    pub fn with_gaps(mut self) -> Self {
        self.is_over_time = true;
        let mut steps: Vec<f64> = self.points.windows(2).map(|pair| pair[1].x - pair[0].x).collect();
        let span: f64 = steps.iter().sum();
        steps.retain(|step| *step > 0.0);
        steps.sort_by(f64::total_cmp);
        let longest = steps.get(steps.len() / 2).map_or(f64::MAX, |usual| (usual * 3.5).max(span / 50.0));
        let far_apart = self.points.windows(2).filter(|pair| pair[1].x - pair[0].x > longest);
        let gaps: Vec<Point> = far_apart.map(|pair| Point::gap(pair[0].x.midpoint(pair[1].x))).collect();
        self.points.extend(gaps);
        self.points.sort_by(|a, b| a.x.total_cmp(&b.x));
        self
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Point> + Clone {
        self.points.iter().filter(|point| !point.is_gap())
    }
}

/// One pair of axes and what lies between them.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub title: String,
    /// Panels whose `y` has the same label share one scale.
    pub y: Axis,
    pub body: Body,
    /// Named lines at values of x, and of y.
    pub limits: [Vec<(f64, String)>; 2],
    /// Named stretches of x.
    pub shades: Vec<(f64, f64, String)>,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Series {
        series: Vec<Series>,
        diagonal: bool,
    },
    /// A point's `x` is its column, and its `y` its value.
    Heatmap {
        value: Axis,
        rows: Vec<Vec<Point>>,
    },
    Lanes(Lanes),
}

impl Panel {
    pub fn series(&self) -> &[Series] {
        if let Body::Series { series, .. } = &self.body { series } else { &[] }
    }
}

/// A lane of a timeline.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pub(crate) name: String,
    pub(crate) height: f64,
    pub(crate) rows: usize,
    /// Waits are drawn paler than work.
    pub(crate) waits: bool,
    pub(crate) bars: Vec<Bar>,
    /// For each colour, how high its stack reaches in each slice of time, from 0 to 100. Highest first.
    pub(crate) load: Vec<(usize, Vec<u8>)>,
    /// How many bars side by side a load of 100 stands for, where that can be more than one.
    pub(crate) peak: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub(crate) row: usize,
    pub(crate) start: f64,
    pub(crate) end: f64,
    pub(crate) colour: usize,
    pub(crate) label: String,
    /// What the bar stands for, to whoever made it.
    pub(crate) task: Option<u64>,
    /// Whether it marks a part of another bar, along that one's foot.
    pub(crate) inner: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    pub(crate) lanes: Vec<Lane>,
    /// The name of each colour in use.
    pub(crate) legend: Vec<(usize, String)>,
    pub(crate) start: f64,
    pub(crate) end: f64,
    /// The time that each figure of a lane's load covers.
    pub(crate) slice: f64,
}
