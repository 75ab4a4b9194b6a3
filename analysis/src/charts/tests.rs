use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn lines(series: Vec<Series>) -> Chart {
    Chart::lines("title", Axis::new("x (ms)"), Axis::new("y (ms)"), series)
}

/// The heights of the points of the longest line.
fn heights(svg: &str) -> Vec<i32> {
    let paths = svg.lines().filter(|line| line.starts_with("<polyline"));
    let points = paths.max_by_key(|line| line.len()).unwrap().split("points=\"").nth(1).unwrap();
    points.split(' ').filter_map(|point| point.split_once(',')?.1.parse().ok()).collect()
}

#[test]
fn labels_stay_text() {
    let svg = lines(vec![Series::new("<script>&\u{1}", vec![(0.0, 1.0)])]).svg();
    assert!(svg.contains("&lt;script&gt;&amp; "));
    assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
}

#[test]
fn a_long_line_is_small_and_keeps_its_one_spike() {
    let points = (0..200_000).map(|n| (f64::from(n), if n == 123_457 { 100.0 } else { f64::from(n % 2) }));
    let svg = lines(vec![Series::new("a", points.collect())]).svg();
    assert!(svg.len() < 50_000, "{} bytes", svg.len());
    assert_eq!(heights(&svg).iter().filter(|&&y| y < 1000).count(), 1);
}

#[test]
fn a_crowded_scatter_says_that_it_was_thinned() {
    let points = (0..20_000).map(|n| (f64::from(n % 200), f64::from(n / 200))).collect();
    let svg = Chart::scatter("t", Axis::new("x"), Axis::new("y"), vec![Series::new("a", points)]).svg();
    assert!(svg.contains("of 20000 points") && svg.len() < 250_000);
}

#[test]
fn a_distribution_rises_by_each_values_share() {
    let steps = series::cumulate(Series::new("", vec![(2.0, 1.0), (1.0, 2.0), (2.0, 1.0)]));
    assert_eq!(steps.points, [(1.0, 0.0), (1.0, 50.0), (2.0, 50.0), (2.0, 100.0)]);
}

#[test]
fn a_log_axis_keeps_zero_and_negative_values() {
    let scale = scale::Scale::fit(&Axis::log("x"), [-5.0, 0.0, 0.1, 1000.0].into_iter());
    let shares = [-5.0, 0.0, 0.1, 1000.0].map(|value| scale.share(value));
    assert!(shares.is_sorted_by(|a, b| a < b) && shares[0] > 0.0 && shares[3] < 1.0);
    assert!(scale.ticks.iter().any(|(_, label)| label == "0"));
}

#[test]
fn a_heatmap_writes_its_values() {
    let names = |a: &str, b: &str| vec![a.to_owned(), b.to_owned()];
    let (x, y) = (Axis::categories("x", names("a", "b")), Axis::categories("y", names("c", "d")));
    let svg =
        Chart::heatmap("t", x, y, "p99 (ms)", vec![(0, 0, 1.2345), (1, 1, 77.7), (0, 1, f64::NAN)]).svg();
    assert!(svg.contains("\n1.23\n") && svg.contains("\n77.7\n") && !svg.contains("NaN"));
}

#[test]
fn a_png_has_smooth_edges() {
    let file = lines(vec![Series::new("", vec![(0.0, 0.0), (3.0, 1.0)])]).png();
    let mut reader = png::Decoder::new(file.as_slice()).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 1440);
    assert!(pixels.chunks(3).any(|pixel| pixel == [0x00, 0x72, 0xB2]));
    assert!(pixels.chunks(3).any(|pixel| pixel == [0x7F, 0xB8, 0xD8]), "half line, half paper");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_can_be_drawn(points in prop::collection::vec((prop::num::f64::ANY, prop::num::f64::ANY), 0..6)) {
        let band = points.iter().map(|&(x, y)| (x, y, x)).collect();
        let series = vec![Series::new("a", points).with_band(band)];
        let svg = Chart::lines("t", Axis::log("x"), Axis::new("y"), series).svg();
        prop_assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN"));
    }
}
