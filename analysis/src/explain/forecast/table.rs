//! What all forecasts are worded with.

use serde::Serialize;

#[derive(Serialize)]
pub struct Table {
    pub title: String,
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

/// A prediction, and what it becomes with all costs at either end of their uncertainty.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Band {
    pub value: f64,
    pub low: f64,
    /// Absent if the higher costs would overload a service.
    pub high: Option<f64>,
}

/// About three digits, and none that a prediction could not have.
pub(super) fn rough(value: f64) -> String {
    format!("{value:.*}", [100.0, 10.0].iter().filter(|limit| value < **limit).count())
}

impl Band {
    pub fn new(value: f64, low: f64, high: Option<f64>) -> Band {
        Band { value, low: low.min(value), high: high.map(|high| high.max(value)) }
    }

    /// With each figure as `word` has it.
    pub fn words(self, word: impl Fn(f64) -> String) -> String {
        format!(
            "{} ({} to {})",
            word(self.value),
            word(self.low),
            self.high.map_or("overload".to_owned(), word)
        )
    }
}

impl std::fmt::Display for Band {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.words(rough))
    }
}
