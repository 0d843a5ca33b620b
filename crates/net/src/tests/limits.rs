use surefoot_protocol::{Destination, Request};
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::server::{Server, reply};
use super::{broker, fetch, request};
use crate::socket::MAX_OPEN;
use crate::{Failure, Progress};

fn handshake(server: &Server, id: usize) -> Request {
    let url = server.url("/live").replace("http", "ws");
    Request { id: id as u32, destination: Destination::WebSocket, ..request(server, "GET", url) }
}

#[tokio::test]
async fn a_response_that_says_it_is_too_large_is_not_waited_for() {
    let server = Server::start(|_| "HTTP/1.1 200 OK\r\nContent-Length: 209715201\r\n\r\n".into()).await;
    let (broker, asked) = (broker(&[&server]), |method| request(&server, method, server.url("/")));
    assert_eq!(fetch(&broker, asked("GET")).await, Err(Failure::TooLarge(200 << 20)));
    assert!(fetch(&broker, asked("HEAD")).await.is_ok());
}

#[tokio::test]
async fn twenty_redirects_are_followed_and_no_more() {
    let server = Server::start(|seen| match seen.line[5..].parse::<u32>().unwrap() {
        0 => reply("200 OK", &[], "here"),
        left => reply("302 Found", &[&format!("Location: /{}", left - 1)], ""),
    });
    let server = server.await;
    let (broker, asked) = (broker(&[&server]), |path| request(&server, "GET", server.url(path)));
    assert_eq!(fetch(&broker, asked("/20")).await.unwrap().1, "here");
    assert_eq!(fetch(&broker, asked("/21")).await, Err(Failure::RedirectLoop));
}

#[tokio::test]
async fn a_socket_message_is_refused_by_its_header() {
    let (listener, server) = Server::listen().await;
    let (sink, mut reports) = mpsc::channel(8);
    let _transfer = broker(&[&server]).start(handshake(&server, 1), Instant::now(), sink);
    let mut socket = tokio_tungstenite::accept_async(listener.accept().await.unwrap().0).await.unwrap();
    assert!(matches!(reports.recv().await.unwrap().1, Progress::Opened(_)));
    let header = [&[0x82, 127], &((64_u64 << 20) + 1).to_be_bytes()[..]].concat();
    socket.get_mut().write_all(&header).await.unwrap();
    assert_eq!(reports.recv().await.unwrap().1, Progress::Failed(Failure::MessageTooLarge(64 << 20)));
}

#[tokio::test]
async fn one_socket_too_many_fails_at_once() {
    // The handshakes get no answer, so the others stay under way.
    let (_listener, server) = Server::listen().await;
    let (broker, (sink, mut reports)) = (broker(&[&server]), mpsc::channel(8));
    let open = |id| broker.start(handshake(&server, id), Instant::now(), sink.clone());
    let _transfers: Vec<_> = (0..=MAX_OPEN).map(open).collect();
    assert_eq!(reports.recv().await.unwrap(), (MAX_OPEN as u32, Progress::Failed(Failure::TooManySockets(MAX_OPEN))));
}
