use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use resvg::tiny_skia::Pixmap;

use super::scale::Scale;
use super::*;

fn lines(series: Vec<Series>) -> Chart {
    Chart::lines("title", Axis::auto("x (ms)"), Axis::auto("y (ms)"), series)
}

/// The points of each line in the first colour.
fn paths(svg: &str) -> Vec<Vec<(f64, f64)>> {
    let lines = svg.lines().filter(|line| line.starts_with("<polyline") && line.contains("#0072B2"));
    let point = |pair: &str| pair.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()));
    lines.map(|line| line.split('"').nth(1).unwrap().split(' ').filter_map(point).collect()).collect()
}

fn has_colour(chart: &Chart, colour: [u8; 3]) -> usize {
    let image = Pixmap::decode_png(&chart.png()).unwrap();
    image.data().chunks(4).filter(|pixel| pixel[..3] == colour).count()
}

#[test]
fn labels_stay_text() {
    let chart = lines(vec![Series::new("<script>&'\u{1}", vec![(0.0, 1.0)])]);
    assert!(chart.svg().contains("&lt;script&gt;&amp;&#39; "));
    assert!(
        [chart.svg(), chart.html()].iter().all(|text| !text.contains("<script") && !text.contains('\u{1}'))
    );
}

#[test]
fn a_long_line_is_small_and_keeps_its_one_spike() {
    let points = (0..200_000).map(|n| (f64::from(n), if n == 123_457 { 9.0 } else { f64::from(n % 2) }));
    let svg = lines(vec![Series::new("", points.collect())]).svg();
    assert!(svg.len() < 50_000, "{} bytes", svg.len());
    assert_eq!(paths(&svg)[0].iter().filter(|(_, y)| *y < 200.0).count(), 1);
}

#[test]
fn a_crowded_scatter_says_that_it_was_thinned() {
    let points = (0..20_000).map(|n| (f64::from(n % 200), f64::from(n / 200))).collect();
    let svg = Chart::scatter("t", Axis::new("x"), Axis::new("y"), vec![Series::new("a", points)]).svg();
    assert!(svg.contains("are left out") && svg.len() < 250_000);
}

#[test]
fn a_line_breaks_where_there_is_no_value() {
    let missing = Series::new("", vec![(1.0, 1.0), (2.0, 2.0), (3.0, f64::NAN), (4.0, 1.0), (5.0, 2.0)]);
    let times = (0..10).chain(60..70).map(|time| (f64::from(time), f64::from(time))).collect();
    for series in [missing, Series::new("", times).with_gaps()] {
        assert_eq!(paths(&lines(vec![series]).svg()).len(), 2);
    }
}

#[test]
fn series_that_coincide_are_both_seen() {
    let same = |label| Series::new(label, vec![(0.0, 0.0), (3.0, 1.0)]);
    let chart = lines(vec![same("under"), same("over")]);
    assert!(has_colour(&chart, [0x00, 0x72, 0xB2]) > 1000 && has_colour(&chart, [0xD5, 0x5E, 0x00]) > 500);
}

#[test]
fn distributions_follow_from_counted_samples() {
    let steps = distribution::cumulate(Series::new("", vec![(2.0, 1.0), (1.0, 2.0), (2.0, 1.0)]));
    let corners: Vec<_> = steps.points.iter().map(|point| (point.x, point.y)).collect();
    assert_eq!(corners, [(1.0, 0.0), (1.0, 50.0), (2.0, 50.0), (2.0, 100.0)]);

    let tail =
        |count: u32| distribution::tail(Series::new("", (1..=count).map(|n| (n.into(), 1.0)).collect()));
    let at = |series: &Series, x: f64| {
        series.points.iter().find(|point| (point.x - x).abs() < 1e-9).map(|point| point.y)
    };
    assert_eq!([50.0, 90.0, 99.0, 99.9].map(|x| at(&tail(1000), x)), [500.0, 900.0, 990.0, 999.0].map(Some));
    assert_eq!(at(&tail(100), 99.9), None);
}

#[test]
fn a_wait_that_never_ended_marks_the_tail_and_a_young_one_does_not() {
    let marks = |open: f64| {
        let samples =
            (1..1000).map(|n| Point::new(n.into(), 1.0)).chain([Point::new(open, 1.0).lower_bound(true)]);
        Chart::tail("t", Axis::new("y"), vec![Series::of("", samples.collect())])
            .svg()
            .contains("lower bound")
    };
    assert!(marks(5000.0) && !marks(3.0));
}

#[test]
fn an_axis_is_logarithmic_where_the_data_call_for_it_and_says_so() {
    let svg = |points: &[(f64, f64)]| lines(vec![Series::new("", points.to_vec())]).svg();
    let doubling = svg(&[0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0].map(|x| (x, 50.0 + x)));
    assert!(
        doubling.contains(">x (ms), log scale<")
            && doubling.contains(">y (ms)<")
            && doubling.contains(">16<")
    );
    let outlier = svg(&[(1.0, 2.0), (2.0, 3.0), (3.0, 4.0), (4.0, 900.0)]);
    assert!(outlier.contains(">x (ms)<") && outlier.contains(">y (ms), log scale<"));
}

#[test]
fn a_value_next_to_zero_does_not_stretch_a_log_axis() {
    let values = vec![0.001, 100.0, 200.0, 300.0, 900.0, 20_000.0];
    let scale = Scale::fit(&Axis::auto("y"), values, std::iter::empty());
    assert_eq!(scale.caption("y"), "y, log scale above 1");
    assert!(scale.holds(0.001) && scale.share(100.0) < 0.6);
}

#[test]
fn the_names_of_neighbours_do_not_overprint() {
    let points = (0..5).map(|n| Point::new(f64::from(n) / 100.0, 1.0).about(format!("case {n}")));
    let points = points.chain([Point::new(9.0, 0.0), Point::new(9.0, 2.0)]).collect();
    let svg = Chart::scatter("t", Axis::new("x"), Axis::new("y"), vec![Series::of("", points)]).svg();
    let height = |line: &str| line.split('"').nth(3).unwrap().parse::<f64>().unwrap();
    let mut heights: Vec<f64> = svg.lines().filter(|line| line.contains(">case ")).map(height).collect();
    heights.sort_by(f64::total_cmp);
    assert!(heights.len() == 5 && heights.windows(2).all(|pair| pair[1] - pair[0] >= 12.9), "{heights:?}");
}

#[test]
fn the_name_of_a_limit_stands_clear_of_the_lines() {
    // Both lines hug the limit on the left, one above it and one below.
    let line = |side: f64| {
        Series::new(
            "",
            vec![
                (0.0, 5.0 + side / 8.0),
                (5.0, 5.0 + side / 8.0),
                (6.0, 5.0 + side * 5.0),
                (10.0, 5.0 + side * 5.0),
            ],
        )
    };
    let svg = lines(vec![line(1.0), line(-1.0)]).with_limit(5.0, "budget").svg();
    let name = svg.lines().find(|line| line.contains(">budget<")).unwrap();
    assert!(name.split('"').nth(1).unwrap().parse::<f64>().unwrap() > paths(&svg)[0][1].0, "{name}");
}

#[test]
fn a_low_log_axis_has_ticks_between_its_powers_of_ten() {
    let scale = Scale::fit(&Axis::log("y"), vec![20.0, 5000.0], std::iter::empty());
    let ticks: Vec<String> = scale.ticks(6.0).into_iter().map(|(_, label)| label).collect();
    assert_eq!(ticks, ["30", "100", "300", "1000", "3000"]);
}

#[test]
fn a_log_axis_keeps_zero_and_negative_values() {
    let values = [-5.0, 0.0, 0.1, 1000.0];
    let scale = Scale::fit(&Axis::log("x"), values.to_vec(), std::iter::empty());
    let shares = values.map(|value| scale.share(value));
    assert!(shares.is_sorted_by(|a, b| a < b) && shares[0] > 0.0 && shares[3] < 1.0);
    assert!(scale.ticks(10.0).iter().any(|(_, label)| label == "0"));
}

#[test]
fn a_heatmap_writes_its_values_with_their_caveats() {
    let names = |label, a: &str, b: &str| Axis::categories(label, vec![a.to_owned(), b.to_owned()]);
    let rows = vec![
        vec![Point::new(0.0, 1.2345).doubted("5 of 20".into())],
        vec![Point::gap(0.0), Point::new(1.0, 77.7).lower_bound(true)],
    ];
    let svg = Chart::heatmap("t", names("x", "a", "b"), names("y", "c", "d"), Axis::auto("p99"), rows).svg();
    assert!([">1.23<", ">5 of 20<", ">≥77.7<"].iter().all(|text| svg.contains(text)) && !svg.contains("NaN"));
}

#[test]
fn a_size_is_the_pictures_own() {
    let chart = lines(vec![Series::new("a", vec![(0.0, 0.0), (3.0, 1.0)])]);
    let chart = chart.styled(&Figure { size: Some((600, 300)), ..Figure::default() });
    assert!(chart.svg().contains(r#"width="600" height="300" viewBox="0 0 600 300""#));
    let image = Pixmap::decode_png(&chart.png()).unwrap();
    assert_eq!((image.width(), image.height()), (600, 300));
}

#[test]
fn joined_letters_are_measured_as_they_are_shaped() {
    let apart: f64 = "سسسس".chars().map(|letter| fonts::width(&letter.to_string(), 10.0)).sum();
    assert!(fonts::width("سسسس", 10.0) < apart * 0.85);
}

#[test]
#[ignore = "needs a Chinese font"]
fn chinese_is_measured_and_drawn_in_a_font_of_the_system() {
    assert!((fonts::width("心跳", 10.0) - 20.0).abs() < 0.1);
    assert_eq!(fonts::runs("p99心跳")[0], (Some(fonts::BUILT_IN), "p99".into()));
    let png = |label| lines(vec![Series::new(label, vec![(0.0, 1.0)])]).png();
    assert_ne!(png("心跳"), png("高峰"), "boxes would look alike");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_can_be_drawn(
        points in prop::collection::vec((prop::num::f64::ANY, prop::num::f64::ANY), 0..6),
        range in [prop::option::of(-1e3..1e3), prop::option::of(1e3..1e6)],
    ) {
        let points = points.into_iter().map(|(x, y)| Point::new(x, y).interval(Some((y, x)))).collect();
        let chart = Chart::lines("t", Axis::log("x"), Axis::auto("y"), vec![Series::of("a", points)]);
        let svg = chart.styled(&Figure { y_range: range, ..Figure::default() }).svg();
        prop_assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && svg.len() < 20_000);
    }
}
