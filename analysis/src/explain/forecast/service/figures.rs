//! What a service's forecast holds.

use loopsim_core::Summary;
use serde::Serialize;

use crate::explain::forecast::table::Band;

#[derive(Clone, Debug, Serialize)]
pub struct Outlook {
    /// Absent for a program that serves no requests.
    pub capacity: Option<Capacity>,
    pub routes: Vec<Route>,
    pub background: Vec<Background>,
    /// Latency against load. It and the fixes are made only for a run that writes files.
    #[serde(rename = "load_curve", skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Loaded>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixes: Option<Fixes>,

    /// The requests per second of this run, and how many clients sent them if they wait for their answers.
    #[serde(skip)]
    pub(super) load: (f64, Option<f64>),
    #[serde(skip)]
    pub(super) p99: Option<Band>,
    #[serde(skip)]
    pub(super) is_changed: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Capacity {
    /// Requests per second.
    pub rate: f64,
    pub bottleneck: &'static str,
    pub low: f64,
    pub high: f64,
    #[serde(skip)]
    pub(super) words: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Route {
    pub label: String,
    pub count: usize,
    /// What one request took as recorded, with warm caches.
    pub loop_ms: f64,
    pub pool_ms: f64,
    pub downstream_ms: f64,
    #[serde(skip)]
    pub(super) latency: [Option<Summary>; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct Background {
    pub label: String,
    pub period_ms: Option<f64>,
    pub count: usize,
    pub loop_ms: f64,
    /// Its share of the loop's time.
    pub loop_ratio: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Loaded {
    pub rate: f64,
    pub p50: Band,
    pub p99: Band,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fixes {
    /// The load at which their latencies are compared.
    pub rate: f64,
    pub unchanged: Fix,
    /// The best first.
    pub changes: Vec<Fix>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fix {
    pub change: String,
    /// As `-p` takes it.
    pub param: String,
    pub p99: Band,
    pub capacity: Band,
}
