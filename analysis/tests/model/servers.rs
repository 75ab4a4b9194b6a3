//! `sim.load` on servers made with `http` and `net`.

use loopsim_core::Outcome;

use crate::support::{run_text, run_with};

/// An ideal run of a server whose handler is `body`, under `load`.
fn serve(until: &str, body: &str, load: &str) -> Outcome {
    let outcome = run_text("server.cjs", &script(until, body, load), "node", &[]);
    assert_eq!(outcome.error, None);
    outcome
}

fn script(until: &str, body: &str, load: &str) -> String {
    format!(
        "// until: {until}\nconst server = require('http').createServer((request, response) => {{ {body} }});\n\
         sim.load(server.listen(0), {load});"
    )
}

/// Pollaczek and Khinchine: with Poisson arrivals and a fixed cost, the mean wait is ρ·cost / 2(1 − ρ).
#[test]
fn a_server_under_load_is_an_m_d_1_queue() {
    let (cost, load) = (5.0, 0.5);
    let metrics = serve("80s", "sim.work(5); response.end();", "{ rate: 100 }").metrics;
    let (found, wanted) = (metrics["request.latency"].mean, cost + load * cost / (2.0 * (1.0 - load)));
    assert!((found / wanted - 1.0).abs() < 0.04, "found {found}, but theory says {wanted}");
    assert_eq!(metrics["request.failed_count"].mean, 0.0);
}

#[test]
fn two_rates_see_the_same_requests_with_the_same_costs() {
    let body = "const cost = sim.exponential(1);
        setTimeout(() => response.end(sim.print(request.url, cost, sim.random())), 5);";
    let seen =
        |rate| serve("300ms", body, &format!("{{ rate: {rate}, routes: {{ '/a': 1, 'PUT /b': 2 }} }}")).lines;
    let (slow, fast) = (seen(100), seen(600));
    assert!(slow.len() > 15 && fast.len() > 3 * slow.len());
    assert!(slow.iter().all(|line| fast.contains(line)), "{slow:?} {fast:?}");
}

#[test]
fn a_request_that_waits_for_an_agents_socket_keeps_its_own_draws() {
    let body = "globalThis.agent ??= new (require('http').Agent)({ keepAlive: true, maxSockets: sim.param('most', 1) });
        sim.route('/rows', { latency: 8 });
        require('http').get('http://db/rows', { agent }, (rows) => rows.resume().on('end', () => {
            sim.print(sim.random());
            response.end();
        }));";
    let seen = |most| run_text("s.cjs", &script("300ms", body, "{ rate: 110 }"), "node", &[("most", most)]);
    let (queued, free) = (seen("1"), seen("99"));
    assert!(queued.metrics["request.latency"].max > 16.0 && free.metrics["request.latency"].max < 8.1);
    assert_eq!(queued.lines, free.lines[..queued.lines.len()]);
}

#[test]
fn answers_of_500_and_broken_connections_are_failures() {
    let body = "if (request.url === '/cut') response.write('a', () => response.destroy());
        else response.writeHead(Number(request.url.slice(1))).end('text');";
    let routes = "{ 'GET /404': 1, 'GET /503': 1, 'GET /cut': 1, 'HEAD /200': 1 }";
    let metrics = serve("1s", body, &format!("{{ rate: 100, routes: {routes} }}")).metrics;
    for (route, fails) in [("GET /404", false), ("GET /503", true), ("GET /cut", true), ("HEAD /200", false)]
    {
        let latency = &metrics[&format!("request.latency[{route}]")];
        assert!(latency.count > 10 && latency.censored == 0, "{route}");
        let failed = metrics[&format!("request.failed_count[{route}]")].mean;
        assert_eq!(failed, if fails { latency.count as f64 } else { 0.0 }, "{route}");
    }
}

#[test]
fn a_request_lasts_until_its_last_byte_and_an_unanswered_one_is_a_lower_bound() {
    let body = "if (request.url === '/never') return;
        response.write('a');
        setTimeout(() => { response.end(Buffer.alloc(5e6)); setTimeout(() => {}, 30); }, 20);";
    let outcome = serve("1s", body, "{ rate: 10, routes: { '/slow': 1, '/never': 1 } }");
    let (slow, never) =
        (&outcome.metrics["request.latency[/slow]"], &outcome.metrics["request.latency[/never]"]);
    assert!((19.0..21.1).contains(&slow.p50), "{slow:?}");
    assert!(never.count > 0 && never.censored == never.count && never.is_lower_bound("max"));
    assert!(outcome.findings.iter().all(|finding| finding.kind != "early-return"));
}

#[test]
fn a_body_and_its_headers_reach_the_handler() {
    let body = "request.on('data', (bytes) => sim.print(request.headers['content-type'], request.headers.key, `${bytes}`));
        request.on('end', () => response.end());";
    let outcome =
        serve("9s", body, "{ rate: 1, routes: { 'POST /': { headers: { Key: 'k' }, body: { a: 1 } } } }");
    assert_eq!(outcome.lines[0], "application/json k {\"a\":1}");
}

#[test]
fn memory_stays_flat_as_requests_and_connections_come_and_go() {
    let body = "response.setHeader('connection', sim.random() < 0.5 ? 'close' : 'keep-alive');
        setTimeout(() => response.end(request.url), 3);";
    let outcome = run_with("s.cjs", &script("10s", body, "{ rate: 500 }"), "node", |config| {
        (config.limits.heap_mb, config.limits.pending) = (4, 100);
    });
    assert_eq!(outcome.error, None);
    assert!(outcome.metrics["request.latency"].count > 4500);
}
