//! Runs every `web/FAMILY/NAME.html` in the engine, against a stand-in for the runner that serves this folder.
//! Arguments select files by a part of their path. `in-chromium.mjs` runs the same files in Chromium.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use surefoot_page::{Page, STACK_BYTES};
use surefoot_protocol::*;

const ORIGIN: &str = "http://127.0.0.1:8000";
const TIME_LIMIT: Micros = 120_000_000;

fn root() -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs this test")).join("tests/web")
}

fn main() {
    let filters: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let entries = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut names: Vec<String> = entries(root())
        .flat_map(entries)
        .map(|path| path.strip_prefix(root()).unwrap().display().to_string())
        .filter(|name| {
            name.ends_with(".html") && (filters.is_empty() || filters.iter().any(|filter| name.contains(filter)))
        })
        .collect();
    names.sort();
    let (mut passed, mut failed) = (0, 0);
    for name in names {
        let log = run(&name);
        let failures = log.iter().filter(|line| line.starts_with("FAIL")).count();
        passed += log.iter().filter(|line| line.starts_with("PASS")).count();
        failed += failures;
        for line in log.iter().filter(|line| failures > 0 && !line.starts_with("PASS")) {
            println!("{name}: {line}");
        }
    }
    println!("{passed} passed, {failed} failed");
    std::process::exit(i32::from(failed > 0));
}

/// The page's console, up to the harness's last line.
fn run(name: &str) -> Vec<String> {
    let (channel, far_end) = UnixStream::pair().unwrap();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| Page::new().serve(far_end)).unwrap();
    let setup = Setup {
        viewport: (1280, 720),
        locale: "en-US".into(),
        timezone: "UTC".into(),
        epoch_ms: 1.8e12,
        seed: 1,
        nonce: [7; 32],
        user_agent: "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0".into(),
        diagnose: false,
    };
    let navigate = ToPage::Command { action: 1, command: Command::Navigate { url: format!("{ORIGIN}/{name}") } };
    let mut runner =
        Runner { channel, outbox: [ToPage::Start(setup), navigate].into(), log: Vec::new(), cookies: Vec::new() };
    while !runner.log.iter().any(|line| line == "DONE") {
        if let Err(problem) = runner.turn() {
            runner.log.push(format!("FAIL {problem}"));
            break;
        }
    }
    runner.log
}

struct Runner {
    channel: UnixStream,
    outbox: VecDeque<ToPage>,
    log: Vec<String>,
    cookies: Vec<String>,
}

impl Runner {
    fn send(&mut self, message: &ToPage) {
        self.channel.write_all(&wire::encode(message).unwrap()).unwrap();
    }

    fn receive(&mut self) -> Option<FromPage> {
        let mut header = [0; 4];
        self.channel.read_exact(&mut header).ok()?;
        let mut body = vec![0; wire::body_length(header).unwrap()];
        self.channel.read_exact(&mut body).ok()?;
        wire::decode(&body).ok()
    }

    fn turn(&mut self) -> Result<(), String> {
        let message = self.outbox.pop_front().ok_or("the page has nothing left to do, and its tests have not ended")?;
        self.send(&message);
        loop {
            match self.receive().ok_or("the page crashed")? {
                FromPage::Idle(Activity { now, .. }) if now > TIME_LIMIT => return Err("the tests timed out".into()),
                FromPage::Idle(activity) => {
                    let advance = activity.next_due.filter(|_| self.outbox.is_empty());
                    self.outbox.extend(advance.map(|until| ToPage::Advance { until }));
                    return Ok(());
                }
                FromPage::Request(request) => {
                    self.outbox.extend(respond(&request).map(|event| ToPage::Net {
                        id: request.id,
                        event,
                        wall_floor_ms: None,
                    }));
                }
                FromPage::Call(call) => {
                    let answer = self.answer(call);
                    self.send(&ToPage::Answer(answer));
                }
                FromPage::Event { event: PageEvent::Console { text, .. }, .. } => self.log.push(text),
                FromPage::Event { event: PageEvent::Exception { message, stack }, .. } => {
                    self.log.push(format!("{message}\n{stack}"))
                }
                FromPage::Fatal(reason) => return Err(reason),
                _ => {}
            }
        }
    }

    fn answer(&mut self, call: Call) -> Answer {
        match call {
            Call::Fetch(request) => Answer::Fetched(respond(&request).collect()),
            Call::ReadCookies { .. } => Answer::Cookies(self.cookies.join("; ")),
            Call::WriteCookie { cookie, .. } => {
                self.cookies.extend(cookie.split(';').next().map(String::from));
                Answer::Done
            }
            Call::Dialog { .. } => Answer::Dialog { accepted: false, text: None },
        }
    }
}

/// Any origin serves the same files, `/echo` answers with the request's body, and `/bytes/TYPE?HEX` as it says.
fn respond(request: &Request) -> impl Iterator<Item = NetEvent> + use<> {
    let url = url::Url::parse(&request.url).unwrap();
    let body = match url.path() {
        "/echo" => Some(request.body.clone().unwrap_or_default()),
        path if path.starts_with("/bytes/") => hex::decode(url.query().unwrap_or_default()).ok(),
        path => std::fs::read(root().join(&path[1..])).ok(),
    };
    let content_type = match url.path().rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    };
    let content_type = url.path().strip_prefix("/bytes/").unwrap_or(content_type);
    let (status, status_text) = if body.is_some() { (200, "OK") } else { (404, "Not Found") };
    let head = ResponseHead {
        status,
        status_text: status_text.into(),
        url: url[..url::Position::AfterQuery].into(),
        redirected: false,
        headers: vec![("content-type".into(), content_type.into())],
        kind: ResponseKind::Basic,
    };
    [NetEvent::Head(head), NetEvent::Data(body.unwrap_or_default()), NetEvent::End].into_iter()
}
