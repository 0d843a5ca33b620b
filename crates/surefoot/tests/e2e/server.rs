//! A small HTTP server for one folder.
//!
//! A path without an extension gets `index.html`. `http://localhost:PORT` serves as a second origin. To any method:
//!
//! - `/reply?status=302&delay=300&body=text&location=/a&cookie=a%3D1` answers as told, and `length` is what it claims,
//! - `/now?delay=300` answers with the Unix time in milliseconds,
//! - `/stream?delay=300` sends "one ", later "two", and ends when the client leaves,
//! - `/auth/login` starts a login, which the other paths there answer 401 without,
//! - `/socket` is a WebSocket that echoes, and
//! - `/loop` redirects to itself.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocket};
use url::Url;

use crate::guarded::Logins;

/// Serves until the test binary ends.
pub struct Server {
    pub port: u16,
    requests: Arc<Mutex<Vec<String>>>,
    logins: Arc<Mutex<Logins>>,
}

impl Server {
    pub fn start(folder: &Path) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server =
            Self { port: listener.local_addr().unwrap().port(), requests: Arc::default(), logins: Arc::default() };
        let (folder, requests, logins) = (folder.to_owned(), server.requests.clone(), server.logins.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (folder, requests, logins) = (folder.clone(), requests.clone(), logins.clone());
                thread::spawn(move || answer(stream, &folder, &requests, &logins));
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// How many requests there have been for paths that start so.
    pub fn count(&self, path: &str) -> usize {
        self.requests(path).len()
    }

    /// Those requests, in the order in which they came.
    pub fn requests(&self, path: &str) -> Vec<String> {
        self.requests.lock().unwrap().iter().filter(|request| request.starts_with(path)).cloned().collect()
    }

    pub fn logins(&self) -> MutexGuard<'_, Logins> {
        self.logins.lock().unwrap()
    }

    pub fn wait_for(&self, path: &str) {
        eventually(&format!("a request for {path}"), || self.count(path) > 0);
    }
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// An address on this machine where nothing listens.
pub fn unused_url() -> String {
    format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}

fn answer(
    mut stream: TcpStream,
    folder: &Path,
    requests: &Mutex<Vec<String>>,
    logins: &Mutex<Logins>,
) -> io::Result<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    io::copy(&mut reader.take(length.unwrap_or(0)), &mut io::sink())?;
    requests.lock().unwrap().push(target.into());

    let url = Url::parse(&format!("http://server{target}")).map_err(io::Error::other)?;
    let query: HashMap<_, _> = url.query_pairs().collect();
    let given = |name: &str, otherwise: &str| query.get(name).map_or(otherwise.into(), |value| value.to_string());
    let delay = Duration::from_millis(given("delay", "0").parse().map_err(io::Error::other)?);
    let (status, header, body) = match url.path() {
        "/reply" => {
            thread::sleep(delay);
            let told = |key: &str, name: &str| query.get(key).map(|value| format!("{name}: {value}"));
            let header = told("location", "Location").or_else(|| told("cookie", "Set-Cookie"));
            (
                given("status", "200"),
                header.unwrap_or("Content-Type: text/plain".into()),
                given("body", "").into_bytes(),
            )
        }
        "/now" => {
            thread::sleep(delay);
            let now = UNIX_EPOCH.elapsed().map_err(io::Error::other)?.as_millis();
            ("200".into(), "Content-Type: text/plain".into(), now.to_string().into_bytes())
        }
        "/stream" => return stream_slowly(stream, delay),
        "/socket" => return echo(stream, &head),
        "/loop" => ("302".into(), "Location: /loop".into(), Vec::new()),
        path if path.starts_with("/auth/") => logins.lock().unwrap().answer(path, &head),
        path => {
            let name = if path.contains('.') { &path[1..] } else { "index.html" };
            let content = std::fs::read(folder.join(name));
            let status = if content.is_ok() { "200" } else { "404" };
            (status.into(), format!("Content-Type: {}; charset=utf-8", media_type(name)), content.unwrap_or_default())
        }
    };
    let length = given("length", &body.len().to_string());
    let head = format!("HTTP/1.1 {status} Status\r\n{header}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    stream.write_all(&[head.into_bytes(), body].concat())
}

fn stream_slowly(mut stream: TcpStream, pause: Duration) -> io::Result<()> {
    stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\none ")?;
    thread::sleep(pause);
    stream.write_all(b"two")?;
    io::copy(&mut stream, &mut io::sink()).map(drop)
}

fn echo(mut stream: TcpStream, head: &[String]) -> io::Result<()> {
    let key = head
        .iter()
        .filter_map(|line| line.split_once(": "))
        .find(|(name, _)| name.eq_ignore_ascii_case("sec-websocket-key"));
    let accept = derive_accept_key(key.unwrap_or_default().1.as_bytes());
    write!(stream, "HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")?;
    write!(stream, "Sec-WebSocket-Accept: {accept}\r\n\r\n")?;
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    while let Ok(message) = socket.read() {
        if message.is_text() || message.is_binary() {
            socket.send(message).map_err(io::Error::other)?;
        }
    }
    Ok(())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js" | "mjs") => "text/javascript",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    }
}
