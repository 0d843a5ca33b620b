use surefoot_protocol::{Credentials, Mode, Request, ResponseKind};

use super::server::{Server, reply};
use super::{broker, fetch, request};
use crate::Failure;

#[tokio::test]
async fn cors_withholds_what_a_response_does_not_share() {
    let (_listener, page) = Server::listen().await;
    let api = Server::start(|seen| match seen.line.as_str() {
        "GET /open" => reply(
            "200 OK",
            &["Access-Control-Allow-Origin: *", "Access-Control-Expose-Headers: X-A", "X-A: 1", "X-B: 2"],
            "",
        ),
        _ => reply("200 OK", &[], "private"),
    })
    .await;
    let broker = broker(&[&api]);
    let get = |path, credentials| Request { credentials, ..request(&page, "GET", api.url(path)) };

    let (head, _) = fetch(&broker, get("/open", Credentials::SameOrigin)).await.unwrap();
    assert_eq!(head.kind, ResponseKind::Cors);
    assert_eq!(head.headers.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(), ["content-length", "x-a"]);
    for refused in [get("/open", Credentials::Include), get("/closed", Credentials::Omit)] {
        assert!(matches!(fetch(&broker, refused).await, Err(Failure::Cors { status: Some(200), .. })));
    }
    let (head, _) =
        fetch(&broker, Request { mode: Mode::NoCors, ..get("/closed", Credentials::Include) }).await.unwrap();
    assert_eq!(head.kind, ResponseKind::Opaque);
    assert_eq!(api.seen()[0].header("referer"), Some(page.url("/").as_str()));
}

#[tokio::test]
async fn a_preflight_guards_the_request_and_is_remembered() {
    let (_listener, page) = Server::listen().await;
    let allows = [
        "Access-Control-Allow-Origin: *",
        "Access-Control-Allow-Methods: PUT",
        "Access-Control-Allow-Headers: Content-Type",
        "Access-Control-Max-Age: 600",
    ];
    let api = Server::start(move |_| reply("200 OK", &allows, "")).await;
    let broker = broker(&[&api]);
    let send = |method| {
        let headers = vec![("content-type".into(), "application/json".into())];
        fetch(&broker, Request { headers, credentials: Credentials::Omit, ..request(&page, method, api.url("/")) })
    };
    send("PUT").await.unwrap();
    send("PUT").await.unwrap();
    assert!(matches!(send("DELETE").await, Err(Failure::Cors { status: None, .. })));
    assert_eq!(api.lines(), ["OPTIONS /", "PUT /", "PUT /", "OPTIONS /"]);
    assert_eq!(api.seen()[0].header("access-control-request-headers"), Some("content-type"));
}
