//! A small HTTP server that answers as a test tells it, and keeps what it was sent.

use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

#[derive(Debug, Clone, Default)]
pub struct Seen {
    /// Such as `GET /path`.
    pub line: String,
    headers: Vec<(String, String)>,
    pub body: String,
}

impl Seen {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

pub struct Server {
    pub origin: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    /// `answer` gives the bytes to send; the connection is then closed.
    pub async fn start(answer: impl Fn(&Seen) -> String + Send + 'static) -> Self {
        let (listener, server) = Self::listen().await;
        let log = server.seen.clone();
        tokio::spawn(async move {
            loop {
                let (mut stream, seen) = accept(&listener).await;
                let bytes = answer(&seen);
                log.lock().unwrap().push(seen);
                stream.write_all(bytes.as_bytes()).await.unwrap();
            }
        });
        server
    }

    /// For a test that speaks on the connection itself.
    pub async fn listen() -> (TcpListener, Self) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        (listener, Self { origin, seen: Arc::default() })
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    pub fn lines(&self) -> Vec<String> {
        self.seen().into_iter().map(|seen| seen.line).collect()
    }
}

pub async fn accept(listener: &TcpListener) -> (TcpStream, Seen) {
    let mut lines = BufReader::new(listener.accept().await.unwrap().0).lines();
    let first = lines.next_line().await.unwrap().unwrap();
    let mut seen = Seen { line: first.trim_end_matches(" HTTP/1.1").into(), ..Seen::default() };
    while let Some((name, value)) = lines.next_line().await.unwrap().unwrap().split_once(": ") {
        seen.headers.push((name.into(), value.into()));
    }
    let length = seen.header("content-length").map_or(0, |length| length.parse().unwrap());
    let mut reader = lines.into_inner();
    (&mut reader).take(length).read_to_string(&mut seen.body).await.unwrap();
    (reader.into_inner(), seen)
}

pub fn reply(status: &str, headers: &[&str], body: &str) -> String {
    let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n{body}", body.len())
}
