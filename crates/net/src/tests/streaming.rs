use futures_util::{SinkExt, StreamExt};
use surefoot_protocol::{Cause, Destination, Request, SocketCommand, SocketMessage};
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::server::{Server, accept};
use super::{broker, fetch, request};
use crate::Progress;

#[tokio::test]
async fn a_finite_response_comes_whole_however_it_was_cut() {
    let server =
        Server::start(|_| "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n".into())
            .await;
    assert_eq!(fetch(&broker(&[&server]), request(&server, "GET", server.url("/"))).await.unwrap().1, "ab");
}

#[tokio::test]
async fn a_body_that_pauses_is_a_stream() {
    let (listener, server) = Server::listen().await;
    let (sink, mut reports) = mpsc::channel(8);
    let _transfer = broker(&[&server]).start(request(&server, "GET", server.url("/")), Instant::now(), sink);
    let (mut stream, _) = accept(&listener).await;
    stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\nfirst").await.unwrap();
    assert!(matches!(reports.recv().await.unwrap().1, Progress::Opened(_)));
    assert_eq!(reports.recv().await.unwrap().1, Progress::Data(b"first".into()));
    drop(stream);
    assert_eq!(reports.recv().await.unwrap().1, Progress::End);
}

#[tokio::test]
async fn a_socket_opens_echoes_and_closes_cleanly() {
    let (listener, server) = Server::listen().await;
    tokio::spawn(async move {
        let mut socket = tokio_tungstenite::accept_async(listener.accept().await.unwrap().0).await.unwrap();
        while let Some(Ok(message)) = socket.next().await {
            if message.is_text() {
                socket.send(message).await.unwrap();
            }
        }
    });
    let url = server.url("/live").replace("http", "ws");
    let handshake = Request { destination: Destination::WebSocket, ..request(&server, "GET", url) };
    let (sink, mut reports) = mpsc::channel(8);
    let transfer = broker(&[&server]).start(handshake, Instant::now(), sink);
    assert!(matches!(reports.recv().await.unwrap().1, Progress::Opened(head) if head.status == 101));

    let message = SocketMessage::Text("Grüße".into());
    transfer.send(SocketCommand::Send { cause: Cause::default(), message: message.clone() });
    assert_eq!(reports.recv().await.unwrap().1, Progress::Message(message));
    transfer.send(SocketCommand::Close { code: Some(4000), reason: "bye".into() });
    assert_eq!(reports.recv().await.unwrap().1, Progress::Closed { code: 4000, reason: "bye".into(), clean: true });
}
