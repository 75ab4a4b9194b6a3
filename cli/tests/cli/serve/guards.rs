//! What the server refuses.

use std::fs;

use predicates::str::contains;
use serde_json::json;

use super::server::Server;
use crate::support::Sandbox;

const SECRET: &str = "console.log('the secret');";

/// A project, and a script and a profile beside it.
fn project() -> (Sandbox, Server) {
    let sandbox = Sandbox::with("project/a.js", "console.log('one');\n");
    sandbox.write("project/package.json", "{}");
    sandbox.write("outside.js", SECRET);
    sandbox.write("outside.toml", "the secret");
    let server = Server::start(&sandbox, "project/a.js");
    (sandbox, server)
}

#[test]
fn nothing_is_served_without_the_token_of_this_start() {
    let (sandbox, server) = project();
    let other = Server::start(&sandbox, "project/a.js");
    assert!(server.token.len() == 32 && server.token != other.token);
    for line in
        ["GET /", "GET /page.js", "GET /figure.svg", "POST /start", "POST /open", "POST /run", "OPTIONS /"]
    {
        for query in
            ["", "?token=", &format!("?token={}", other.token), &format!("?token={}", &server.token[..31])]
        {
            let answer = server.ask(&format!("{line}{query}"), &[&server.host()], "");
            assert!(answer.status == 403 && !answer.body.contains(&server.token), "{line}{query}");
        }
    }
    let page = server.get("/", "");
    assert!(
        page.status == 200
            && page.head.contains("default-src 'none'")
            && page.head.contains("frame-ancestors 'none'")
    );
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_token() {
    let (_sandbox, server) = project();
    let (port, own) = (server.port, server.host());
    let status = |headers: &[&str]| {
        ["GET /", "POST /start"]
            .map(|line| server.ask(&format!("{line}?token={}", server.token), headers, "").status)
    };
    for host in [
        format!("site.example:{port}"),
        format!("127.0.0.1.example:{port}"),
        "127.0.0.1".into(),
        "localhost:1".into(),
    ] {
        assert_eq!(status(&[&format!("Host: {host}")]), [403; 2], "{host}");
        assert_eq!(
            status(&[&format!("Host: {host}"), &format!("Origin: http://{host}")]),
            [403; 2],
            "{host}"
        );
    }
    assert_eq!(status(&[]), [403; 2]);
    for origin in [
        "null".into(),
        "http://site.example".into(),
        "http://127.0.0.1:1".into(),
        format!("https://127.0.0.1:{port}"),
    ] {
        assert_eq!(status(&[&own, &format!("Origin: {origin}")]), [403; 2], "{origin}");
    }
    // The empty body is no JSON, so a request that passes the guard is a bad one.
    assert_eq!(status(&[&own, &format!("Origin: http://127.0.0.1:{port}")]), [200, 400]);
    assert_eq!(status(&[&format!("Host: localhost:{port}")]), [200, 400]);
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_alone() {
    let (_sandbox, server) = project();
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    let listening =
        sockets.lines().filter(|line| line.contains(&format!(":{:04X} 00000000:0000 0A", server.port)));
    let addresses: Vec<_> = listening.map(|line| &line.split_whitespace().nth(1).unwrap()[..8]).collect();
    assert_eq!(addresses, ["0100007F"]);
}

#[test]
fn nothing_outside_the_project_is_read_run_followed_or_written() {
    let (sandbox, server) = project();
    let mut names = vec!["outside.js".to_owned(), "project/../outside.js".into(), "absent.js".into()];
    names.push(sandbox.path("outside.js").to_string_lossy().into_owned());
    #[cfg(unix)]
    for (link, target) in [("link.js", "../outside.js"), ("dangling.js", "../absent.js"), ("up", "..")] {
        std::os::unix::fs::symlink(target, sandbox.path("project").join(link)).unwrap();
        names.push(format!("project/{}", link.replace("up", "up/outside.js")));
    }
    for name in &names {
        assert_eq!(server.post("/open", json!(name)).status, 403, "{name}");
        assert_eq!(
            server.post("/save", json!({ "file": name, "text": "x", "version": null })).status,
            403,
            "{name}"
        );
        assert_eq!(server.post("/stamps", json!([name])).json(), json!({ name: null }));
        for text in [None, Some("import './outside.js';")] {
            let failure = server.post("/run", json!({ "scenario": name, "text": text })).message("failure");
            assert!(failure["failure"]["message"].as_str().unwrap().contains("project"), "{name}");
        }
    }
    assert_eq!(fs::read_to_string(sandbox.path("outside.js")).unwrap(), SECRET);
    assert!(!sandbox.path("absent.js").exists());
    assert!(!server.post("/gallery", json!(null)).body.contains("link.js"));

    let sweep = |name| json!({ "experiment": { "scenario": "project/a.js" }, "name": name, "values": "outside.toml", "reps": 1 });
    for (path, body) in [
        ("/run", json!({ "scenario": "project/a.js", "text": "import '../outside.js';" })),
        ("/run", json!({ "scenario": "project/a.js", "host": "outside.toml" })),
        ("/sweep", sweep("host")),
    ] {
        let answer = server.post(path, body).body;
        assert!(!answer.contains("the secret") && !answer.contains("outside.toml:"), "{answer:.2000}");
        assert!(
            ["outside the", "unknown host", "neither a parameter"].iter().any(|words| answer.contains(words)),
            "{answer:.2000}"
        );
    }
    for path in ["/a.js", "/project/a.js", "/../outside.js", "/%2e%2e/outside.js"] {
        assert_eq!(server.get(path, "").status, 404);
    }
    assert_eq!(
        server.post("/save", json!({ "file": "project/notes.txt", "text": "", "version": null })).status,
        400
    );
}

#[test]
fn a_text_is_saved_only_when_asked_and_never_over_a_newer_edit() {
    let (sandbox, server) = project();
    let on_disk = || fs::read_to_string(sandbox.path("project/a.js")).unwrap();
    let version = || server.post("/open", json!("project/a.js")).json()["version"].clone();
    let save = |text: &str, version: &_| {
        server.post("/save", json!({ "file": "project/a.js", "text": text, "version": version }))
    };
    let first = version();
    server
        .post("/run", json!({ "scenario": "project/a.js", "text": "console.log('draft');" }))
        .message("views");
    assert_eq!(on_disk(), "console.log('one');\n");

    let second = save("// mine\n", &first).json();
    assert_eq!((on_disk().as_str(), &second), ("// mine\n", &version()));
    // Of the same length, and perhaps within the same tick of the file system's clock.
    sandbox.write("project/a.js", "// hers\n");
    for stale in [first, second, json!(null)] {
        assert_eq!(save("// mine again\n", &stale).status, 409);
    }
    assert_eq!(on_disk(), "// hers\n");
    assert_eq!(sandbox.path("project").read_dir().unwrap().count(), 2);

    sandbox.write("project/a.js", "\u{feff}// one\r\n// two\r\n");
    assert_eq!(server.post("/open", json!("project/a.js")).json()["text"], "// one\n// two\n");
    save("// one\n// three\n", &version()).json();
    assert_eq!(on_disk(), "\u{feff}// one\r\n// three\r\n");

    fs::write(sandbox.path("project/a.js"), b"// caf\xe9\n").unwrap();
    assert!(save("// caf\u{fffd}!\n", &version()).body.contains("not in UTF-8"));
}

#[test]
fn what_the_page_could_not_put_right_is_refused_at_the_start() {
    let (sandbox, server) = project();
    for (arguments, words) in [
        ("timer-drfit --port 0", "did you mean `timer-drift`"),
        ("nowhere/absent.js --port 0", "nowhere/absent.js: cannot read"),
        ("timer-drift --port 0 -p lode=3", "did you mean `load`"),
        ("timer-drift --port 0 --json", "for other commands"),
        (&format!("--port {}", server.port), "--port 0"),
    ] {
        let mut command = sandbox.loopsim(&format!("serve {arguments} --no-open"));
        command
            .timeout(std::time::Duration::from_secs(120))
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(words));
    }
}

#[test]
#[cfg(unix)]
fn a_browser_is_opened_at_the_address_unless_that_is_declined() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::with("browser", "#!/bin/sh\necho \"$1\" >> opened\n");
    fs::set_permissions(sandbox.path("browser"), fs::Permissions::from_mode(0o755)).unwrap();
    let start = |flags: &[&str]| {
        Server::of(Server::command(&sandbox).args(flags).env("BROWSER", sandbox.path("browser")))
    };
    start(&["--no-open"]).get("/", "");
    let server = start(&[]);
    let opened = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        fs::read_to_string(sandbox.path("opened")).ok().filter(|text| text.ends_with('\n'))
    });
    assert_eq!(opened, Some(format!("{}\n", server.address)));
}
