#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod budget;
pub mod chart;
pub mod report;
#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod statistics;
#[allow(dead_code, reason = "sweeps will use the rest")]
pub mod table;
