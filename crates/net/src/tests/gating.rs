use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use surefoot_policy::contract::Profiles;
use surefoot_policy::{Binding, Gate, Opening, Policy, Refusal, Stop};
use surefoot_protocol::{Destination, Request};
use url::Url;

use super::server::{Server, reply};
use super::{fetch, request};
use crate::{AllowedOrigins, Broker, Failure, Network, NetworkOptions};

/// Every name resolves to this machine, whatever the gate says.
fn broker_on(mut network: Network, home: &str, others: &[&str], contract: &str) -> Broker {
    let contract = Profiles::default().parse("test", &format!("version = 1\n{contract}"), Path::new("")).unwrap();
    let urls: Vec<Url> = [&home].into_iter().chain(others).map(|origin| origin.parse().unwrap()).collect();
    let policy = Policy::new(vec![Binding { name: "test".into(), contract, managed: false }], &urls[0], None).unwrap();
    let gate = Gate::open(Arc::new(policy), Opening { allowed: AllowedOrigins::new(&urls), ..Opening::default() });
    network.lookup = Some(Arc::new(|_| vec![Ipv4Addr::LOCALHOST.into()]));
    Broker::new(&network, gate, "Test", "en")
}

fn broker(home: &str, others: &[&str], contract: &str) -> Broker {
    broker_on(Network::default(), home, others, contract)
}

async fn refusing_rule(broker: &Broker, request: Request) -> String {
    match fetch(broker, request).await {
        Err(Failure::Refused(Refusal::Stopped(Stop::Denied(denial)))) => denial.rule,
        other => panic!("it ended with {other:?}"),
    }
}

#[tokio::test]
async fn the_address_that_a_name_resolves_to_is_judged() {
    let server = Server::start(|_| reply("200 OK", &[], "here")).await;
    let named = server.origin.replace("127.0.0.1", "app.localhost");
    let get = |origin: &str| Request { url: origin.into(), ..Request::default() };
    for origin in [&named, &server.origin] {
        assert_eq!(refusing_rule(&broker(origin, &[], "addresses = ['public']"), get(origin)).await, "addresses");
    }
    assert!(server.seen().is_empty());
    assert_eq!(fetch(&broker(&named, &[], "addresses = ['loopback']"), get(&named)).await.unwrap().1, "here");
}

#[tokio::test]
async fn a_proxy_is_no_way_round_the_addresses() {
    let proxy = Server::start(|_| reply("200 OK", &[], "")).await;
    let network = Network::new(&NetworkOptions { proxy: Some(proxy.origin.clone()), ca_files: Vec::new() }).unwrap();
    let url = proxy.origin.replace("127.0.0.1", "app.invalid");
    let broker = broker_on(network, &url, &[], "addresses = ['loopback']");
    assert_eq!(refusing_rule(&broker, Request { url, ..Request::default() }).await, "addresses");
    assert!(proxy.seen().is_empty());
}

#[tokio::test]
async fn a_write_is_judged_again_where_it_is_redirected() {
    let server = Server::start(|_| reply("307 Again", &["Location: /account"], "")).await;
    let broker = broker(&server.origin, &[], "actions.cart = { route = '/cart', decision = 'allow' }");
    assert_eq!(refusing_rule(&broker, request(&server, "POST", server.url("/cart"))).await, "unmapped");
    assert_eq!(server.lines(), ["POST /cart"]);
}

#[tokio::test]
async fn no_kind_of_request_gets_past_and_no_preflight_goes_ahead() {
    use Destination::*;
    let (page, other) = (Server::start(|_| String::new()).await, Server::start(|_| String::new()).await);
    for destination in
        [Document, Iframe, Script, Style, Image, Font, Worker, Fetch, Beacon, EventSource, WebSocket, Download]
    {
        let broker = broker(&page.origin, &[&other.origin], "actions.no = { route = '/no', decision = 'deny' }");
        let asked = Request {
            destination,
            headers: vec![("x-a".into(), "b".into())],
            ..request(&page, "GET", other.url("/no"))
        };
        assert_eq!(refusing_rule(&broker, asked).await, "actions.no", "{destination:?}");
    }
    assert!(other.seen().is_empty());
}
