//! A contract, and its ruling on a request: a method, an address, a content type and a body. Nothing is sent.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use futures_util::FutureExt;
use surefoot_policy::contract::{Contract, Profiles};
use surefoot_policy::{AllowedOrigins, Binding, Gate, Opening, Outgoing, Policy};
use tokio::runtime::{Builder, Runtime};
use url::Url;

use crate::{SEPARATOR, parts};

const CONTRACTS: [&str; 2] =
    [include_str!("../../../apps/foundry/boundaries/contract.toml"), include_str!("../seeds/contract.toml")];
const REQUESTS: [[&str; 4]; 5] = [
    ["PUT", "/api/carts/abcd1234.test/%2e%2e/items/7?_method=POST", "application/json", r#"{"a":[{"n":5},"\u00e9"]}"#],
    ["POST", "/api/orders", "application/x-www-form-urlencoded", "order[total]=120&order[to]=a%40b"],
    [
        "POST",
        "/graphql",
        "application/json",
        r#"{"query":"mutation M($n:Int){...F} fragment F on M{x:pay(n:$n){id}}"}"#,
    ],
    [
        "POST",
        "/f",
        "multipart/form-data; boundary=b",
        "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n--b--",
    ],
    ["", "/live", "", r#"42["order",{"total":3}]"#],
];

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Builder::new_current_thread().enable_time().build().unwrap());

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |contract: &str, request: [&str; 4]| {
        [contract].into_iter().chain(request).map(str::as_bytes).collect::<Vec<_>>().join(&SEPARATOR)
    };
    CONTRACTS.into_iter().flat_map(|contract| REQUESTS.map(|request| seed(contract, request))).collect()
}

pub fn run(input: &[u8], folder: &Path) -> bool {
    let [contract, method, address, media_type, body] = parts(input);
    let [written, method, address, media_type] = [contract, method, address, media_type].map(String::from_utf8_lossy);
    let text = surefoot_files::straightened_toml(&written);
    assert!(text == written || written.parse::<toml::Table>().is_err(), "valid TOML was changed");
    // A profile could be any file of the machine.
    if text.contains("extends") && toml::from_str(&text).is_ok_and(|it: Contract| it.extends.concat().contains('/')) {
        return false;
    }
    let Ok(contract) = Profiles::default().parse("fuzzed", &text, folder) else { return false };
    let home = Url::parse("https://app.test").unwrap();
    let binding = Binding { name: "fuzzed".into(), contract, managed: false };
    let (Ok(policy), Ok(url)) = (Policy::new(vec![binding], &home, None), home.join(&address)) else { return false };

    let _context = RUNTIME.enter();
    let opening = Opening { allowed: AllowedOrigins::new([&home]), unique: "abcd1234".into(), ..Opening::default() };
    let outgoing = Outgoing {
        method: Some(&*method).filter(|method| !method.is_empty()),
        headers: vec![("content-type", media_type.into())],
        ..Outgoing::new("", &url, body)
    };
    let gate = Gate::open(Arc::new(policy), opening);
    let is_admitted = gate.admit(&outgoing).now_or_never().is_some_and(|ruling| ruling.is_ok());
    assert!(!is_admitted || url.host_str() == Some("app.test") || text.contains("origin") || text.contains("allow"));
    true
}
