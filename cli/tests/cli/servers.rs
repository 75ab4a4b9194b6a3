//! `sim.load` from the command line: its explanations, its refusals, and its real form.

use crate::requests::kinds;
use crate::support::{Sandbox, assert_refused};

const SHOP: &str = "const http = require('http');
sim.route('/stock', { latency: 7 });
const check = (request) => {
  sim.work(1);
};
const server = http.createServer((request, response) => {
  check(request);
  sim.work(3);
  http.get('http://stock/stock', (stock) => stock.resume().on('end', () => setTimeout(() => {
    sim.work(2);
    response.end();
  }, 10)));
}).listen(8080);
sim.load(8080, { rate: sim.param('rate', 1), routes: { 'GET /orders': 1 } });";

#[test]
fn why_names_each_line_that_worked_and_its_parts_add_up() {
    let answer =
        Sandbox::with("shop.cjs", SHOP).json("why shop.cjs --host node --ideal --until 9s --request 0");
    assert_eq!(answer["label"], "GET /orders");
    assert_eq!(kinds(&answer), "network 7, timer 10, work 6");
    let parts = answer["parts"].as_array().unwrap().iter().filter(|part| part["ms"].as_f64().unwrap() > 0.5);
    let places: Vec<_> =
        parts.map(|part| (part["kind"].as_str().unwrap(), part["line"].as_u64().unwrap())).collect();
    assert_eq!(places, [("timer", 9), ("network", 9), ("work", 8), ("work", 10), ("work", 7)]);
}

#[test]
fn why_explains_the_wait_in_an_overloaded_server() {
    let answer =
        Sandbox::with("shop.cjs", SHOP).json("why shop.cjs --host node --until 2s -p rate=400 --request");
    assert!(kinds(&answer).contains("loop"));
    let first = &answer["parts"][0];
    assert_eq!(
        (&first["kind"], &first["line"], &first["of_others"]),
        (&"loop".into(), &8.into(), &true.into())
    );
}

#[test]
fn a_load_that_cannot_be_sent_is_refused_with_its_line() {
    for (arguments, words) in [
        ("server, { rate: -1 }", "finite rate"),
        ("server, { rate: 1, route: {} }", "no option `route`"),
        ("server, { rate: 1, routes: { orders: 1 } }", "GET /orders"),
        ("server, { rate: 1, routes: { 'GET /': 0 } }", "share above zero"),
        ("{ listen() {} }, { rate: 1 }", "what `listen` returns"),
        ("8081, { rate: 1 }", "no server that listens on port 8081"),
    ] {
        let script =
            format!("const server = require('http').createServer().listen(8080);\nsim.load({arguments});");
        assert_refused("a.cjs", &script, "--host node", 2, &["a.cjs:2", words]);
    }
    assert_refused("a.js", "sim.load(80, { rate: 1 });", "--host chromium", 2, &["sim.load", "node24"]);
}

#[test]
fn what_lies_beyond_plain_sockets_loads_and_is_refused_on_use() {
    for (call, name) in [
        ("https.get('https://localhost/')", "https"),
        ("https.createServer({})", "https.createServer"),
        ("tls.connect(443)", "tls.connect"),
        ("http2.createServer()", "http2.createServer"),
        ("child_process.spawn('true')", "child_process.spawn"),
        ("net.connect(5432, '192.0.2.7')", "another machine"),
    ] {
        let script = format!(
            "const [https, tls, http2, child_process, net] = ['https', 'tls', 'http2', 'child_process', 'net'].map(require);
             new https.Agent({{ keepAlive: true }});\n{call};"
        );
        assert_refused("a.cjs", &script, "--host node", 2, &[name, "not modelled"]);
    }
}

#[test]
fn the_time_that_requests_spend_in_fetch_itself_is_a_finding_when_it_is_large() {
    let script =
        "sim.route('/a'); sim.arrivals(sim.param('rate', 1), async () => (await fetch('/a')).text());";
    let has_finding = |rate| {
        let run =
            Sandbox::with("a.js", script).json(&format!("run a.js --host node --until 2s -p rate={rate}"));
        run["findings"].as_array().unwrap().iter().any(|finding| finding["kind"] == "fetch-cost")
    };
    assert_eq!([has_finding(10), has_finding(200)], [false, true]);
}

#[test]
#[ignore = "needs Node"]
fn verify_sends_the_load_to_the_real_server_and_no_request_elsewhere() {
    let script =
        "const server = require('http').createServer((_, response) => setTimeout(() => response.end(), 200));
        sim.load(server.listen(0, '127.0.0.1'), { rate: 20 });";
    let document = Sandbox::with("a.cjs", script).json("verify a.cjs --host node --until 1500ms --runs 1");
    assert!(document["metrics"].to_string().contains("request.latency[GET /]"), "{document:#}");

    let bystander = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = bystander.local_addr().unwrap();
    let routed =
        format!("sim.route('/a'); require('http').get('http://{address}/a', (answer) => answer.resume());");
    let refusal =
        Sandbox::with("a.cjs", &routed).loopsim("verify a.cjs --host node --runs 1").assert().failure();
    refusal.stderr(predicates::str::contains(format!("{address}, which is no server")));
    bystander.set_nonblocking(true).unwrap();
    assert!(bystander.accept().is_err());
}
