use serde_json::json;

use super::{FORM, JSON, gate, send, send_with};

const SHOP: &str = r#"
    tenant = "{{unique}}.test"
    actions.edit = { method = ["PUT", "POST"], route = "/api/carts/{{tenant}}/items/:id", decision = "allow" }
    actions.snoop = { route = "/api/carts/:tenant/**", params.tenant.not = "{{tenant}}", decision = "deny" }
    actions.stats = { method = "POST", route = "/stats", decision = "drop" }
    actions.sign-out = { method = "GET", route = "/logout", writes = true, decision = "deny" }
    actions.pay = { method = "POST", route = "/pay", params = { amount.max = 100, to = ["ada", "ben"] }, decision = "allow" }
"#;
const OPEN: &str = r#"
    unmapped = "allow"
    actions.close = { method = "DELETE", route = "/api/account", decision = "deny" }
    actions.promote = { route = "/api/users/:id", params = { "user.is_admin" = true }, decision = "deny" }
    actions.purge = { route = "/live", message = "*", params.type = "purge", decision = "deny" }
"#;

#[tokio::test]
async fn requests_are_mapped_to_actions() {
    for (line, expected) in [
        ("PUT /api/carts/abcd1234.test/items/7", "sent"),
        ("PUT /api/carts/abcd1234%2Etest/items/7/", "sent"),
        ("GET /anything", "sent"),
        ("GET /api/carts/rival.test", "actions.snoop"),
        ("PUT /api/carts/abcd1234.test/items/7?tenant=rival.test", "actions.snoop"),
        ("PUT /api/carts/abcd1234.test/items/..%2F..%2Frival.test%2Fitems%2F7", "actions.snoop"),
        ("PUT /api/carts/abcd1234.test/items/..%2F..%2F..%2Faccount", "unmapped"),
        ("PUT https://cdn.test/api/carts/abcd1234.test/items/7", "unmapped"),
        ("POST /api/carts/abcd1234.test/items/7?_method=delete", "unmapped"),
        ("GET /api/orders/1?_method=DELETE", "unmapped"),
        ("PATCH /api/account", "unmapped"),
        ("MESSAGE /live", "unmapped"),
        ("POST /stats", "dropped by actions.stats"),
        ("HEAD /logout", "actions.sign-out"),
        ("GET https://other.test/", "origin"),
    ] {
        assert_eq!(send(&gate(SHOP), line).await, expected, "{line}");
    }
}

#[tokio::test]
async fn the_tenant_follows_a_login_that_was_taken_over() {
    let gate = gate(SHOP);
    gate.take_over_login(Some("earlier1"));
    assert_eq!(send(&gate, "PUT /api/carts/earlier1.test/items/7").await, "sent");
    assert_eq!(send(&gate, "PUT /api/carts/abcd1234.test/items/7").await, "actions.snoop");
}

#[tokio::test]
async fn no_spelling_of_a_path_gets_past_a_denial() {
    let starts =
        ["/", "/x/../", "/x/%2e%2e/", "/x/..%2f", "/x/..;/", "/x%5c..%5c", "/x/%252e%252e%252f", "/;a=1/", "/.//"];
    let middles =
        ["api/account", "API/Account", "api//account", "%61pi/%2561ccount", "api%2Faccount", "api;v=1/account"];
    let ends = ["", "/", "//", ".json", ";x", "%20", ".", "%00.png", "%3Fa", "/.", "/y/..%2F", "?a=b"];
    for (start, middle, end) in starts.iter().flat_map(|a| middles.iter().flat_map(move |b| ends.map(|c| (a, b, c)))) {
        let line = format!("DELETE {start}{middle}{end}");
        assert_eq!(send(&gate(OPEN), &line).await, "actions.close", "{line}");
    }
    for line in ["DELETE /api/accounts", "DELETE /api/account/avatar", "POST /api/account"] {
        assert_eq!(send(&gate(OPEN), line).await, "sent", "{line}");
    }
}

#[tokio::test]
async fn an_override_counts_as_well_as_the_method() {
    let part = "--b\r\nContent-Disposition: form-data; name=\"_method\"\r\n\r\ndelete\r\n--b--\r\n";
    let multipart = ("content-type", "multipart/form-data; boundary=b");
    for (line, header, body) in [
        ("POST /api/account", ("x-http-method-override", "delete"), ""),
        ("GET /api/account", ("x-method-override", "PUT, DELETE"), ""),
        ("POST /api/account", FORM, "a=1&%5Fmethod=DELETE"),
        ("POST /api/account", FORM, "a=1;_method=DELETE"),
        ("POST /api/account", JSON, r#"{"\u005fmethod":"DELETE"}"#),
        ("POST /api/account", multipart, part),
        ("POST /api/account", multipart, &part.replace('"', "")),
        ("DELETE /other", ("x-original-url", "/api/account"), ""),
    ] {
        assert_eq!(send_with(&gate(OPEN), line, &[header], body).await, "actions.close", "{header:?} {body}");
    }
    assert_eq!(
        send_with(&gate(OPEN), "POST /api/account", &[multipart], &part.replace("_method", "note")).await,
        "sent"
    );
}

#[tokio::test]
async fn every_value_of_a_parameter_counts() {
    for (query, header, body, expected) in [
        ("", JSON, r#"{"amount":100,"to":"ada"}"#, "sent"),
        ("?to=ben", FORM, "amount=5.5&to=ada", "sent"),
        ("", JSON, r#"{"amount":101,"to":"ada"}"#, "unmapped"),
        ("", JSON, r#"{"amount":1,"amount":999,"to":"ada"}"#, "unmapped"),
        ("", JSON, r#"{"amount":1,"to":["ada","eve"]}"#, "unmapped"),
        ("", JSON, r#"{"amount":1,"to":"ada","TO":"eve"}"#, "unmapped"),
        ("", JSON, r#"{"to":"ada"}"#, "unmapped"),
        ("?to=eve", FORM, "amount=1&to=ada", "unmapped"),
        ("", FORM, "amount=1&to=ada&to[$ne]=x", "unmapped"),
        ("", FORM, "amount=1,000&to=ada", "unmapped"),
        ("?amount=1&to=ada", ("content-encoding", "gzip"), "packed", "unmapped"),
    ] {
        assert_eq!(
            send_with(&gate(SHOP), &format!("POST /pay{query}"), &[header], body).await,
            expected,
            "{query} {body}"
        );
    }
    for (line, header, body, expected) in [
        ("PUT /api/users/1", JSON, r#"{"user":{"is_admin":false,"name":"x"}}"#, "sent"),
        ("PUT /api/users/1", JSON, r#"{"user":[{"isAdmin":1}]}"#, "actions.promote"),
        ("PUT /api/users/1", FORM, "user[is_admin]=false&user[is_admin]=on", "actions.promote"),
        ("PUT /api/users/1", ("content-type", "text/plain"), r#"{"user":{"is_admin":true}}"#, "actions.promote"),
        ("PUT /api/users/1", ("content-type", "text/xml"), "<user/>", "actions.promote"),
        ("MESSAGE /live", JSON, "ping", "sent"),
        ("MESSAGE /live", JSON, r#"{"type":"chat"}"#, "sent"),
        ("MESSAGE /live", JSON, r#"4{"type":"\u0070urge"}"#, "actions.purge"),
    ] {
        assert_eq!(send_with(&gate(OPEN), line, &[header], body).await, expected, "{body}");
    }
}

#[tokio::test]
async fn graphql_is_judged_by_its_root_fields() {
    const MAP: &str = r#"
        actions.add = { route = "/gql", graphql = "mutation add", params."item.count".max = 3, max = 2, decision = "allow" }
        actions.feed = { route = "/gql", graphql = "persisted f1", writes = false, decision = "allow" }
        actions.wipe = { route = "/gql", graphql = "mutation wipe", decision = "deny" }
    "#;
    let query = |text: &str| json!({ "query": text });
    let hashed =
        |text: &str, hash: &str| json!({ "query": text, "extensions": { "persistedQuery": { "sha256Hash": hash } } });
    let by_variable =
        |count| json!({ "query": "mutation($i: I) { add(item: $i) }", "variables": { "i": { "count": count } } });
    for (body, expected) in [
        (query("{ cart { total } }"), "sent"),
        (by_variable(3), "sent"),
        (json!({ "documentId": "f1" }), "sent"),
        (hashed("{ a }", &crate::sha256("{ a }")), "sent"),
        (by_variable(4), "unmapped"),
        (query("mutation add { other }"), "unmapped"),
        (
            query("mutation { a: add(item: {count: 1}) b: add(item: {count: 1}) c: add(item: {count: 1}) }"),
            "actions.add.max",
        ),
        (query("mutation Harmless { add: wipe }"), "actions.wipe"),
        (query("mutation { ...F } fragment F on M { ...F ... on M { wipe } }"), "actions.wipe"),
        (json!({ "query": "query A { a } mutation B { wipe }", "operationName": "A" }), "actions.wipe"),
        (json!([query("{ a }"), query("mutation { wipe }")]), "actions.wipe"),
        (hashed("{ a }", "another"), "actions.wipe"),
        (json!({ "id": "unknown" }), "actions.wipe"),
        (query("mutation { wipe"), "actions.wipe"),
    ] {
        assert_eq!(send_with(&gate(MAP), "POST /gql", &[JSON], &body.to_string()).await, expected, "{body}");
    }
    for (line, body, expected) in [
        ("GET /gql", "", "sent"),
        ("GET /gql?query=mutation{wipe}", "", "actions.wipe"),
        ("POST /gql?query=mutation{wipe}", r#"{"query":"{a}"}"#, "actions.wipe"),
        ("POST /gql", r#"{"query":"{a}","query":"mutation{wipe}"}"#, "actions.wipe"),
        ("POST /delete", r#"{"query":"{a}"}"#, "unmapped"),
        ("POST /gql/..%2Fdelete", r#"{"query":"{a}"}"#, "unmapped"),
        ("MESSAGE /gql", r#"{"type":"connection_init","payload":{}}"#, "sent"),
        ("MESSAGE /gql", r#"{"id":"1","type":"subscribe","payload":{"query":"subscription{news}"}}"#, "sent"),
        ("MESSAGE /gql", r#"{"id":"1","type":"subscribe","payload":{"query":"mutation{wipe}"}}"#, "actions.wipe"),
    ] {
        assert_eq!(send_with(&gate(MAP), line, &[JSON], body).await, expected, "{line} {body}");
    }
}

#[tokio::test]
async fn a_draft_permits_what_was_seen_and_no_other_write() {
    let requests = [
        ("POST /api/login", "{}"),
        ("PUT /api/carts/abcd1234.test/items/17", "{}"),
        ("POST /api/posts/3?_method=patch", ""),
        ("POST /files/a%2Fb/x", ""),
        ("POST /odd/\"*{{x}}", ""),
        ("POST /graphql", r#"[{"query":"{a}"},{"query":"mutation{add}"},{"id":"p1"}]"#),
        ("MESSAGE /live", "hello"),
        ("POST https://cdn.test/", ""),
    ];
    let observer = gate("unmapped = 'allow'\nactions.wipe = { method = 'DELETE', decision = 'drop' }");
    send(&observer, "DELETE /all").await;
    for (line, body) in requests {
        send_with(&observer, line, &[JSON], body).await;
    }
    send(&observer, "GET https://tracker.test/").await;
    let draft = crate::suggest(&observer.dossier().requests).replace("\"record\"", "\"enforce\"");
    for (line, body) in requests.into_iter().chain([("PUT /api/carts/abcd1234.test/items/99", "")]) {
        assert_eq!(send_with(&gate(&draft), line, &[JSON], body).await, "sent", "{line}\n{draft}");
    }
    assert_eq!(send(&gate(&draft), "PUT /api/carts/rival.test/items/17").await, "unmapped");
    assert_eq!(send_with(&gate(&draft), "POST /graphql", &[JSON], r#"{"query":"mutation{wipe}"}"#).await, "unmapped");
    assert_eq!(send(&gate(&draft), "DELETE /all").await, "unmapped");
    assert_eq!(send(&gate(&draft), "GET https://tracker.test/").await, "origin");
}
