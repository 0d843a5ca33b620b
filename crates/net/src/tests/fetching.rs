use surefoot_protocol::{CacheMode, Destination, Request};

use super::server::{Server, accept, reply};
use super::{broker, fetch, request};
use crate::{AllowedOrigins, Broker, Failure, Network, NetworkOptions};

#[tokio::test]
async fn a_request_carries_a_browsers_headers_and_none_that_are_forbidden() {
    let server = Server::start(|_| reply("201 Made", &["Set-Cookie: a=1", "X-Id: 7"], "done")).await;
    let headers =
        [("x-token", "t"), ("cookie", "own=1"), ("sec-fetch-site", "none")].map(|(k, v)| (k.into(), v.into())).into();
    let post = Request { headers, body: Some(b"hi".into()), ..request(&server, "POST", server.url("/items")) };
    let (head, body) = fetch(&broker(&[&server]), post).await.unwrap();

    assert_eq!((head.status, head.status_text.as_str(), body.as_str()), (201, "Made", "done"));
    assert!(head.headers.contains(&("x-id".into(), "7".into())));
    assert!(head.headers.iter().all(|(name, _)| name != "set-cookie"));
    let seen = &server.seen()[0];
    assert_eq!(seen.body, "hi");
    assert_eq!(seen.header("origin"), Some(server.origin.as_str()));
    assert_eq!(seen.header("referer"), Some(server.url("/app?tab=1").as_str()));
    let rest = ["x-token", "cookie", "sec-fetch-site", "accept-language"].map(|name| seen.header(name));
    assert_eq!(rest, [Some("t"), None, Some("same-origin"), Some("de-DE,de;q=0.9")]);
}

#[tokio::test]
async fn redirects_keep_cookies_and_change_the_method_as_their_status_says() {
    let server = Server::start(|seen| match seen.line.as_str() {
        "POST /old" => reply("307 Again", &["Location: /login"], ""),
        "POST /login" => reply("303 Next", &["Location: /home", "Set-Cookie: id=1; HttpOnly"], ""),
        _ => reply("200 OK", &[], seen.header("cookie").unwrap_or_default()),
    })
    .await;
    let post = Request { body: Some(b"x".into()), ..request(&server, "POST", server.url("/old#part")) };
    let (head, body) = fetch(&broker(&[&server]), post).await.unwrap();
    assert_eq!((head.url, head.redirected, body.as_str()), (server.url("/home#part"), true, "id=1"));
    assert_eq!(server.lines(), ["POST /old", "POST /login", "GET /home"]);
    assert_eq!(server.seen().iter().map(|seen| seen.body.as_str()).collect::<Vec<_>>(), ["x", "x", ""]);
}

#[tokio::test]
async fn policy_holds_on_every_hop() {
    let other = Server::start(|_| reply("200 OK", &[], "")).await;
    let location = format!("Location: {}", other.url("/away"));
    let server = Server::start(move |_| reply("302 Found", &[&location], "")).await;
    let navigation = Request { destination: Destination::Document, ..request(&server, "GET", server.url("/")) };
    let denial = Failure::Denied { url: other.url("/away"), origin: other.origin.clone() };
    assert_eq!(fetch(&broker(&[&server]), navigation).await, Err(denial));
    assert!(other.seen().is_empty());
}

#[tokio::test]
async fn a_redirect_loop_and_an_unreachable_server_are_named() {
    let server = Server::start(|_| reply("302 Found", &["Location: /"], "")).await;
    assert_eq!(fetch(&broker(&[&server]), request(&server, "GET", server.url("/"))).await, Err(Failure::RedirectLoop));

    // A port that this test holds, but does not listen on.
    let held = tokio::net::TcpSocket::new_v4().unwrap();
    held.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}/", held.local_addr().unwrap());
    let broker = Broker::new(&Network::default(), AllowedOrigins::new([&url.parse().unwrap()]), "Test", "en");
    assert!(matches!(fetch(&broker, Request { url, ..Request::default() }).await, Err(Failure::Unreachable(_))));
}

#[tokio::test]
async fn a_read_is_tried_again_on_a_broken_connection_and_a_write_is_not() {
    let server =
        Server::start(|seen| if seen.line == "GET /" { reply("200 OK", &[], "") } else { String::new() }).await;
    let broker = broker(&[&server]);
    fetch(&broker, request(&server, "GET", server.url("/"))).await.unwrap();
    for method in ["GET", "POST"] {
        assert!(matches!(fetch(&broker, request(&server, method, server.url("/drop"))).await, Err(Failure::Broken(_))));
    }
    assert_eq!(server.lines(), ["GET /", "GET /drop", "GET /drop", "POST /drop"]);
}

#[tokio::test]
async fn the_cache_serves_what_is_fresh_validates_the_rest_and_forgets_after_a_write() {
    let server = Server::start(|seen| match seen.header("if-none-match") {
        Some("\"1\"") => reply("304 Not Modified", &[], ""),
        _ => reply("200 OK", &["Cache-Control: max-age=600", "ETag: \"1\""], "list"),
    })
    .await;
    let broker = broker(&[&server]);
    let steps = [
        ("GET", CacheMode::Default),
        ("GET", CacheMode::Default),
        ("GET", CacheMode::NoCache),
        ("PUT", CacheMode::Default),
        ("GET", CacheMode::Default),
    ];
    for (method, cache) in steps {
        let (head, body) =
            fetch(&broker, Request { cache, ..request(&server, method, server.url("/")) }).await.unwrap();
        assert_eq!((head.status, body.as_str()), (200, "list"));
    }
    let validated: Vec<_> = server.seen().iter().map(|seen| seen.header("if-none-match").is_some()).collect();
    assert_eq!(validated, [false, true, false, false]);
}

#[tokio::test]
async fn a_proxy_gets_all_but_loopback_requests() {
    let (listener, proxy) = Server::listen().await;
    let direct = Server::start(|_| reply("200 OK", &[], "direct")).await;
    let network = Network::new(&NetworkOptions { proxy: Some(proxy.origin), ca_files: Vec::new() }).unwrap();
    let urls = ["http://app.invalid/".parse().unwrap(), direct.origin.parse().unwrap()];
    let broker = Broker::new(&network, AllowedOrigins::new(&urls), "Test", "en");
    tokio::spawn(async move {
        let (mut stream, seen) = accept(&listener).await;
        tokio::io::AsyncWriteExt::write_all(&mut stream, reply("200 OK", &[], &seen.line).as_bytes()).await.unwrap();
    });
    for (url, expected) in urls.iter().zip(["GET http://app.invalid/", "direct"]) {
        assert_eq!(fetch(&broker, Request { url: url.to_string(), ..Request::default() }).await.unwrap().1, expected);
    }
}
