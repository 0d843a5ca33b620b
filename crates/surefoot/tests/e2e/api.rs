//! Steps that call an API.

use serde_json::json;

use crate::project::{Project, Ran};
use crate::recording::{Received, Recording};

fn app(request: &Received) -> (&'static str, String) {
    let is_known = request.header("authorization") == "Bearer tk-5f1e9a77c3" && request.header("cookie") == "session=1";
    match request.line.as_str() {
        "POST /users" => {
            let user = json!({ "user": { "id": "a/7", "name": request.json()["name"] }, "grant": "tk-5f1e9a77c3" });
            ("201 Created\r\nSet-Cookie: session=1", user.to_string())
        }
        "GET /users/a%2F7" if is_known => {
            ("200 OK", json!({ "roles": ["admin", "billing"], "active": true }).to_string())
        }
        "GET /moved" => ("302 Found\r\nLocation: /elsewhere", String::new()),
        "GET /" => ("200 OK", "<script>document.write(document.cookie)</script>".into()),
        line if line.starts_with("DELETE") => ("204 No Content", String::new()),
        _ => ("404 Not Found", json!({ "error": "no such thing" }).to_string()),
    }
}

fn run(journey: &str, contract: &str) -> (Ran, Recording, Project) {
    let (server, project) = (
        Recording::start(app),
        Project::new(&[("j.md", journey), ("contract.toml", &format!("version = 1\n{contract}"))]),
    );
    (
        project.surefoot(&format!("run j.md --json --verbose --policy contract.toml --base-url {}", server.url)),
        server,
        project,
    )
}

const ACCOUNT: &str = r#"---
fixtures: { name: 'Ada "{{unique}}", \ admin' }
---
## Setup
1. Call POST "/users" with `{"name": "{{name}}"}` and expect 201
2. Remember "user.id" from the answer as id
3. Remember "grant" from the answer as secret.grant
## Check
4. Expect "user.name" in the answer to be "{{name}}"
5. Go to "/"
6. Expect to see "session=1"
7. Call GET "/users/{{id}}" with the header "Authorization: Bearer {{secret.grant}}"
8. Expect "roles" in the answer to have 2 items
9. Expect "active" in the answer to be true
10. Expect the answer to contain "billing"
## Teardown
11. Call DELETE "/users/{{id}}"
"#;

#[test]
fn an_account_is_made_checked_and_removed_for_one_run() {
    let (ran, server, project) = run(ACCOUNT, "");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_eq!(server.lines(), ["POST /users", "GET /", "GET /users/a%2F7", "DELETE /users/a%2F7"]);
    assert_eq!(server.received()[0].header("content-type"), "application/json");
    crate::secrets::assert_nowhere("tk-5f1e9a77c3", &ran, &project);
    assert_eq!(project.surefoot(&format!("replay {}", ran.field("bundle")[0])).code, Some(0));
}

#[test]
fn a_check_that_fails_says_what_was_there_and_the_teardown_still_runs() {
    let (ran, server, _) = run(&ACCOUNT.replace("2 items", "3 items"), "");
    assert_eq!((ran.code, ran.field("failed_step")), (Some(1), vec!["8".into()]));
    assert!(ran.field("reason")[0].contains("it has 2"), "{ran:?}");
    assert_eq!(server.lines().last().unwrap(), "DELETE /users/a%2F7");
}

#[test]
fn another_status_fails_and_no_redirect_is_followed() {
    for (step, code, reason) in [
        ("Call GET /none", 1, r#"it answered 404: {"error":"no such thing"}"#),
        ("Send a GET request to \"/none\", expecting 404", 0, "null"),
        ("Call GET \"/moved\"", 1, "follows no redirect"),
    ] {
        let (ran, server, _) = run(&format!("- {step}"), "");
        assert_eq!((ran.code, server.lines().len()), (Some(code), 1), "{ran:?}");
        assert!(ran.field("reason")[0].contains(reason), "{ran:?}");
    }
}

#[test]
fn policy_stops_a_call_before_it_is_sent() {
    let other = Recording::start(app);
    for (step, contract, rule) in [
        ("Call DELETE \"/users/1\"".into(), "read_only = true", "read_only"),
        ("Call DELETE \"/users/1\"".into(), "environment = 'production'", "production"),
        ("Call DELETE \"/users/1\"".into(), "scopes = ['browser:read', 'api:read']", "browser:write"),
        ("Call GET \"/users/1\"".into(), "scopes = ['browser:read']", "api:read"),
        ("Go to \"about:blank\"".into(), "scopes = ['api:read']", "browser:read"),
        (format!("Call GET \"{}/users/1\"", other.url), "", "--allow"),
    ] {
        let (ran, server, _) = run(&format!("- {step}"), contract);
        assert_eq!((ran.code, server.lines(), other.lines()), (Some(4), vec![], vec![]), "{ran:?}");
        assert!(ran.field("reason")[0].contains(rule), "{ran:?}");
    }
}

#[test]
fn a_call_that_cannot_be_right_is_refused_before_anything_runs() {
    for (step, message) in [
        ("Call POST \"/users\" with `{name: \"Ada\"}`", "the body is not JSON"),
        ("Call GET \"/users\" with `{}`", "has no body"),
        ("Call GET \"/users\" with the header \"Cookie: a=1\"", "cannot set the header"),
        ("Call GET \"/users/{{id}}\"", "{{id}} has no value"),
    ] {
        let (ran, ..) = run(&format!("- {step}"), "");
        assert!(ran.code == Some(2) && ran.err.contains(message), "{ran:?}");
    }
}
