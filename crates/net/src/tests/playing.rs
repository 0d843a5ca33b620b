use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use surefoot_protocol::{Destination, Request};

use super::server::{Server, reply};
use super::{broker, fetch, request};
use crate::{AllowedOrigins, Broker, Cassette, Network, Playback};

fn broker_on(network: &Network, server: &Server) -> Broker {
    Broker::new(network, AllowedOrigins::new(&[server.origin.parse().unwrap()]), "Test", "en-US")
}

/// Sends `METHOD /path`. None if it failed.
async fn ask(broker: &Broker, server: &Server, line: &str) -> Option<String> {
    let (method, path) = line.split_once(' ').unwrap();
    fetch(broker, request(server, method, server.url(path))).await.ok().map(|(_, body)| body)
}

#[tokio::test]
async fn a_playback_reaches_the_server_only_when_it_may_and_no_write_is_left() {
    let server = Server::start(|seen| reply("200 OK", &["Set-Cookie: id=7"], &seen.line)).await;
    let cassette = Arc::new(Cassette::default());
    let recorded = broker_on(&Network::default().recording(&cassette), &server);
    for line in ["GET /a", "POST /b", "GET /c"] {
        ask(&recorded, &server, line).await.unwrap();
    }
    for (lines, may_go_live, is_answered, sent) in [
        (&["GET /a", "POST /b", "GET /c"][..], false, true, 3),
        (&["GET /a", "POST /b", "POST /new"], false, false, 3),
        (&["GET /a", "GET /c"], true, false, 3),
        (&["GET /a", "POST /b", "POST /new"], true, true, 4),
    ] {
        let playback = Playback::new(&cassette);
        if may_go_live {
            playback.let_go_live();
        }
        let (played, mut last) = (broker_on(&Network::default().playing(&playback), &server), None);
        for line in lines {
            last = ask(&played, &server, line).await;
        }
        assert_eq!(last.as_deref(), lines.last().copied().filter(|_| is_answered), "{lines:?}");
        assert_eq!((playback.departed.load(Ordering::Relaxed), server.seen().len()), (!is_answered, sent));
    }
    assert_eq!(server.seen()[3].header("cookie"), Some("id=7"));
}

#[tokio::test]
async fn a_changed_script_is_noticed() {
    let version = Arc::new(AtomicUsize::new(1));
    let served = version.clone();
    let server = Server::start(move |_| reply("200 OK", &[], &served.load(Ordering::Relaxed).to_string())).await;
    let cassette = Arc::new(Cassette::default());
    let script = Request { destination: Destination::Script, ..request(&server, "GET", server.url("/app.js")) };
    fetch(&broker_on(&Network::default().recording(&cassette), &server), script).await.unwrap();
    assert!(cassette.has_current_code(&broker(&[&server])).await);
    version.store(2, Ordering::Relaxed);
    assert!(!cassette.has_current_code(&broker(&[&server])).await);
}
