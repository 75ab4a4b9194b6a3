//! A page: what can be probed, what is refused, where input goes, and how work grows. Its order is in `order`.

use loopsim_core::Outcome;

use crate::support::{run_text, run_with};

fn page(script: &str) -> Outcome {
    run_text("a.js", script, "chromium", &[])
}

fn lines(script: &str) -> String {
    let outcome = page(script);
    assert_eq!(outcome.error, None, "{script}");
    outcome.lines.join(", ")
}

fn stand_ins(script: &str) -> Vec<String> {
    let outcome = page(script);
    assert_eq!(outcome.error, None, "{script}");
    outcome.findings.into_iter().filter(|each| each.kind == "stand-in").map(|each| each.message).collect()
}

const BOX: &str = "const box = document.body.appendChild(document.createElement('div'));";

#[test]
fn every_name_of_chromium_can_be_probed_in_a_page_and_in_a_worker() {
    let list =
        |name, source| format!("const {name} = ((module) => {{ {source}; return module.exports; }})({{}});");
    let script = [
        list("NAMES", include_str!("../../../engine/js/src/apis/names/chromium.js")),
        list("SHAPES", include_str!("../../../engine/js/src/apis/dom/shapes.js")),
        include_str!("page/probes.js").to_owned(),
        "if (self.document) new Worker('a.js');".to_owned(),
    ];
    let outcome = page(&script.concat());
    assert_eq!((outcome.error, outcome.lines.join(", ")), (None, "probed, probed".to_owned()));
    assert!(outcome.findings.iter().all(|finding| finding.kind != "not-modelled"));
}

#[test]
fn what_needs_styles_layout_or_loading_is_an_error_that_names_it() {
    let cases = [
        ("box.offsetHeight;", "offsetHeight"),
        ("box.getBoundingClientRect();", "getBoundingClientRect"),
        ("box.scrollTop = 5;", "scrollTop"),
        ("box.animate([]);", "animate"),
        ("box.ontransitionend = () => {}; box.style.transition = 'top 1s';", "transition"),
        (
            "box.innerHTML = '<style>a { animation: x 1s }</style>'; box.onanimationend = () => {};",
            "animation",
        ),
        ("box.append(Object.assign(document.createElement('script'), { src: 'b.js' }));", "<script>"),
        ("box.innerHTML = '<iframe></iframe>';", "<iframe>"),
        ("Object.assign(new Image(), { src: 'a.png', onload() {} });", "image"),
        ("box.innerHTML = '<a href=/b></a>'; box.firstChild.click();", "leaving the page"),
        ("box.innerHTML = '<form><button></form>'; box.querySelector('button').click();", "submitting"),
        ("box.innerHTML = '<b><i></b></i>';", "misnested"),
        ("box.matches(':visited');", ":visited"),
        (
            "box.append('a'); new ResizeObserver(([entry]) => entry.contentRect.height).observe(box);",
            "real layout",
        ),
        ("new PerformanceObserver(() => {}).observe({ type: 'paint' });", "paint"),
    ];
    for (script, name) in cases {
        let error = page(&format!("{BOX} {script}")).error.expect(script).message;
        assert!(error.contains(name) && error.contains("is not modelled"), "{script}: {error}");
    }
}

#[test]
fn a_guess_or_a_listener_that_is_never_called_leaves_a_finding() {
    let cases = [
        ("addEventListener('load', () => {});", "host.starts_loading"),
        ("box.innerHTML = '<img src=a>'; box.firstChild.addEventListener('load', () => {});", "image"),
        ("box.append('a'); new IntersectionObserver(() => {}).observe(box);", "guessed"),
    ];
    for (script, word) in cases {
        let found = stand_ins(&format!("{BOX} {script}"));
        assert!(found.len() == 1 && found[0].contains(word), "{script}: {found:?}");
    }
    let exact = "box.style.height = '5px'; box.ontransitionend = () => {}; new IntersectionObserver(() => {}).observe(box);";
    assert_eq!(stand_ins(&format!("{BOX} {exact}")), [""; 0]);
}

#[test]
fn a_script_can_run_before_the_page_has_loaded() {
    let script = "const tell = (event) => console.log(event.type, document.readyState);
        for (const type of ['readystatechange', 'DOMContentLoaded']) document.addEventListener(type, tell);
        onload = tell;
        console.log(document.readyState);";
    assert_eq!(
        run_text("a.js", script, "chromium", &[("host.starts_loading", "true")]).lines.join(", "),
        "loading, readystatechange interactive, DOMContentLoaded interactive, readystatechange complete, load complete"
    );
}

#[test]
fn input_goes_to_its_target_as_that_is_when_it_arrives() {
    let script = "for (const type of ['click', 'keydown', 'input', 'change'])
            addEventListener(type, ({ target }) => console.log(type, target.id, target.value));
        setTimeout(() => (document.body.innerHTML = '<input id=a><button id=b value=1></button><button id=c disabled>'));
        sim.input('input', 10, '#a');
        sim.input('keydown', 20);
        sim.input('click', 30, '#b');
        sim.input('click', 30, '#c');";
    assert_eq!(lines(script), "keydown a , input a a, keydown a a, change a a, click b 1");
    let stream =
        format!("{BOX} box.onclick = () => (console.log('box'), sim.stop()); sim.inputs('click', 50, box);");
    assert_eq!(lines(&stream), "box");
    assert!(
        page("sim.input('click', 0, '#none');").error.unwrap().message.contains("no element matches `#none`")
    );
}

#[test]
fn a_loop_can_ask_whether_input_is_waiting() {
    let script = "sim.input('click', 30); while (!navigator.scheduling.isInputPending()) sim.work(1);
        console.log(Math.round(performance.now()));";
    assert_eq!(lines(script), "30");
}

#[test]
fn what_a_resize_observer_invalidates_is_laid_out_in_the_same_frame() {
    let script = "new ResizeObserver(() => {
            const start = performance.now();
            sim.invalidate({ layout: 5, paint: 2 });
            setTimeout(() => console.log(Math.round(performance.now() - start)));
        }).observe(box);";
    assert_eq!(lines(&format!("{BOX} {script}")), "7");
}

/// Each row is allowed the same operations, so a step that went through all rows would stop the larger run.
#[test]
fn ten_times_the_rows_take_ten_times_the_operations() {
    let script = "const rows = sim.param('rows', 0);
        box.innerHTML = '<table>' + '<tr><td><input type=radio name=r></td></tr>'.repeat(rows) + '</table>';
        const all = box.getElementsByTagName('tr'), body = all[0].parentNode;
        for (let n = 0; n < all.length; n++) all[n].firstChild.firstChild.checked = true;
        [...all].forEach((row, n) => { row.id = `r${n}`; row.style.height = '5px'; addEventListener('a', () => {}); });
        const observer = new IntersectionObserver((entries) => {
            for (let n = 0; n < rows; n++) body.insertBefore(document.getElementById(`r${n}`), body.firstChild);
            const odd = box.querySelectorAll('tr:nth-child(odd) > td');
            while (body.children.length) body.children[0].remove();
            console.log(entries.length + odd.length);
        });
        for (const row of all) observer.observe(row);";
    let run = |rows: u64, operations_a_row: u64| {
        let script = format!("{BOX} {}", script.replace("sim.param('rows', 0)", &rows.to_string()));
        run_with("a.js", &script, "chromium", |config| config.limits.operations = rows * operations_a_row)
            .lines
    };
    assert_eq!((run(1_000, 600), run(10_000, 600)), (vec!["1500".to_owned()], vec!["15000".to_owned()]));
    assert!(run(1_000, 60).is_empty());
}
