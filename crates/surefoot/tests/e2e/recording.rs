//! A server that answers as a test tells it to, and keeps all that it is sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Debug, Clone)]
pub struct Received {
    /// Such as `POST /users?a=1`.
    pub line: String,
    /// With names in lower case.
    pub headers: Vec<(String, String)>,
    pub body: String,
}

impl Received {
    pub fn header(&self, name: &str) -> &str {
        self.headers.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

pub struct Recording {
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
}

/// The status with any further header lines, and the body.
type Answer = fn(&Received) -> (&'static str, String);

impl Recording {
    pub fn start(answer: Answer) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), received: Arc::default() };
        let received = server.received.clone();
        std::thread::spawn(move || listener.incoming().flatten().for_each(|it| drop(serve(it, answer, &received))));
        server
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    pub fn lines(&self) -> Vec<String> {
        self.received().into_iter().map(|request| request.line).collect()
    }
}

fn serve(mut stream: TcpStream, answer: Answer, received: &Mutex<Vec<Received>>) -> io::Result<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some((line, _)) = head.first().and_then(|line| line.rsplit_once(' ')) else { return Ok(()) };
    let headers = head.iter().filter_map(|line| line.split_once(": "));
    let headers = headers.map(|(name, value)| (name.to_lowercase(), value.into())).collect();
    let mut request = Received { line: line.into(), headers, body: String::new() };
    reader.take(request.header("content-length").parse().unwrap_or(0)).read_to_string(&mut request.body)?;
    let (status, body) = answer(&request);
    received.lock().unwrap().push(request);
    let media_type = if body.starts_with('<') { "text/html" } else { "application/json" };
    let length = body.len();
    write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    )
}
