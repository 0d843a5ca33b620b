//! What becomes of each of the faults that `--chaos` injects.

use serde_json::Value;

use crate::project::Project;

const SIGN_IN: &str = "- Fill in \"Password\" with \"x\"\n- Click \"Sign in\"";

/// Runs seeds until one has a fault of that kind, and returns that run.
fn struck(project: &Project, journey: &str, kinds: &[&str]) -> Value {
    let is_struck = |run: &Value| {
        run["chaos"]["disturbances"].as_array().unwrap().iter().any(|one| kinds.iter().any(|kind| one["kind"] == *kind))
    };
    let batch = |first| project.run(&format!("{journey} --chaos --repeat 5 --seed {first}")).runs();
    (0..100).step_by(5).flat_map(batch).find(is_struck).expect("no seed had that fault")
}

fn again(project: &Project, journey: &str, run: &Value) -> Value {
    project.run(&format!("{journey} --chaos --seed {}", run["seed"])).runs().remove(0)
}

/// The verdict, and each recovery that is no plain wait.
fn outcome(run: &Value) -> String {
    let recoveries = run["recoveries"].as_array().unwrap().iter().filter(|one| one["rule"] != "late_state");
    let brief = recoveries.map(|one| format!(", {} {} {}", one["rule"], one["strategy"], one["recovered"]));
    format!("{}{}", run["verdict"], brief.collect::<String>()).replace('"', "")
}

/// A page whose button runs `work` twenty times at once, and says whether all went well.
fn loading(work: &str) -> Project {
    let page = format!(
        "<button>Load</button><script>
        async function get(url, options) {{ if (!(await fetch(url, options)).ok) throw Error('refused'); }}
        document.querySelector('button').onclick = async () => {{
            await Promise.all(Array.from({{ length: 20 }}, async (_, n) => {{ {work} }}));
            document.body.append('Loaded');
        }};
        </script>"
    );
    let journey = "- Go to \"/\"\n- Click \"Load\"\n- Expect to see \"Loaded\"";
    let buggy = format!("{journey}\n- Expect to see \"Never\"");
    Project::new(&[("index.html", &page), ("j.md", journey), ("bug.md", &buggy)])
}

const TRANSIENT: &[&str] = &["dropped_connection", "unavailable"];

#[test]
fn a_read_that_the_page_would_not_try_again_is_retried_below_it_and_hides_no_bug() {
    let project = loading("await get('/reply?n=' + n);");
    let run = struck(&project, "j.md", TRANSIENT);
    assert_eq!(outcome(&run), "pass, transient_network retry true");
    assert!(run["warnings"][0].as_str().unwrap().contains("would not handle it"), "{run}");
    assert_eq!(outcome(&again(&project, "bug.md", &run)), "fail, transient_network retry true");
}

#[test]
fn a_page_that_tries_again_gets_the_fault_and_is_waited_for() {
    let project = loading(
        "await get('/reply?n=' + n).catch(async () => {
            console.log('caught');
            await new Promise((resolve) => setTimeout(resolve, 2000));
            await get('/reply?n=' + n);
        });",
    );
    let run = struck(&project, "j.md", TRANSIENT);
    assert_eq!(outcome(&run), "pass, transient_network wait true");
    let bundle = run["bundle"].as_str().unwrap();
    assert!(project.read(&format!("{bundle}/log.txt")).contains("caught"));
    assert_eq!(project.surefoot(&format!("replay {bundle}")).code, Some(0));
}

#[test]
fn a_write_is_never_sent_again() {
    let project = loading("await get('/reply?n=' + n, { method: 'POST' });");
    let run = struck(&project, "j.md", TRANSIENT);
    let before = project.server.count("/reply");
    assert_eq!(outcome(&again(&project, "j.md", &run)), "inconclusive, transient_network fail_fast false");
    assert_eq!(project.server.count("/reply") - before, 19);
}

#[test]
fn a_real_server_error_is_not_retried() {
    let project = loading("await get('/reply?n=' + n + (n === 7 ? '&status=503' : ''));");
    let run = struck(&project, "j.md", TRANSIENT);
    assert_eq!(run["verdict"], "fail");
    let before = project.server.count("/reply?n=7&");
    assert_eq!(outcome(&project.run("j.md").runs()[0]), "fail");
    assert_eq!(project.server.count("/reply?n=7&") - before, 1);
}

#[test]
fn a_cut_socket_is_left_to_the_page() {
    let page = "<button>Ping</button><p id=out></p><script>
        (function connect() {
            const socket = new WebSocket(location.origin.replace('http', 'ws') + '/socket');
            socket.onopen = () => socket.send('Connected');
            socket.onmessage = ({ data }) => (out.textContent = data);
            socket.onclose = ({ code }) => {
                out.textContent = 'Lost ' + code;
                if (!location.search) setTimeout(connect, 700);
            };
        })();
    </script>";
    let journey = |address| {
        format!(
            "---\ntimeout: 2s\n---\n- Go to \"{address}\"\n{}- Expect to see \"Connected\"",
            "- Click \"Ping\"\n".repeat(6)
        )
    };
    let project = Project::new(&[("index.html", page), ("j.md", &journey("/")), ("frail.md", &journey("/?frail"))]);
    let run = struck(&project, "j.md", &["cut_socket"]);
    assert_eq!(outcome(&run), "pass, transient_network wait true");
    let frail = again(&project, "frail.md", &run);
    assert_eq!(outcome(&frail), "inconclusive, transient_network wait false");
    assert!(project.read(&format!("{}/snapshot.txt", frail["bundle"].as_str().unwrap())).contains("Lost 1006"));
}

/// Asks to sign in where it stands, and then sends again what was refused.
const IN_PLACE: &str = "<form><p id=why></p><input aria-label=Password><button>Sign in</button></form>
    <button id=save>Save</button><script>
    const form = document.forms[0];
    let waiting = [];
    form.onsubmit = async (event) => {
        event.preventDefault();
        await fetch('/auth/login', { method: 'POST' });
        form.hidden = true;
        waiting.splice(0).forEach((resume) => resume());
    };
    async function send() {
        if ((await fetch('/auth/save', { method: 'POST' })).status !== 401) return;
        [why.textContent, form.hidden] = ['Session expired', false];
        await new Promise((resume) => waiting.push(resume));
        await send();
    }
    save.onclick = async () => {
        for (let n = 0; n < 20; n++) await send();
        document.body.append('All saved');
    };
    </script>";

#[test]
fn an_expired_login_is_renewed_by_the_journeys_rule_or_else_restored() {
    let journey = format!("- Go to \"/\"\n{SIGN_IN}\n- Click \"Save\"\n- Expect to see \"All saved\"");
    let ruled = format!("{journey}\n## Recovery\n- When \"Session expired\" is visible, do \"again.md\"");
    let project =
        Project::new(&[("index.html", IN_PLACE), ("j.md", &journey), ("ruled.md", &ruled), ("again.md", SIGN_IN)]);
    let run = struck(&project, "j.md", &["expired_login"]);
    let effects = |journey| {
        let counts = || (project.server.count("/auth/login"), project.server.logins().saved);
        let (before, run, after) = (counts(), again(&project, journey, &run), counts());
        (outcome(&run), after.0 - before.0, after.1 - before.1)
    };
    assert_eq!(effects("j.md"), ("pass, expired_login restore_session true".into(), 1, 20));
    assert_eq!(effects("ruled.md"), ("pass, journey run_steps true, expired_login run_steps true".into(), 2, 20));
}

#[test]
fn a_page_whose_login_expires_as_it_opens_is_opened_again() {
    let login = "<input aria-label=Password><button>Sign in</button><script>
        document.querySelector('button').onclick = async () => {
            await fetch('/auth/login', { method: 'POST' });
            localStorage.user = 'Ada';
            location = '/home.html';
        };
    </script>";
    let report = "<body><script type=module>
        const answers = await Promise.all(Array.from({ length: 20 }, () => fetch('/auth/data')));
        if (answers.every(({ ok }) => ok)) document.body.append('Report for ' + localStorage.user);
        else localStorage.clear(), location.replace('/');
    </script>";
    let journey = |sign| {
        let steps = "- Go to \"/report.html\"\n- Expect to see \"Report for Ada\"";
        format!("- Do \"login.md\"\n{steps}\n## Recovery\n- When \"{sign}\" is visible, do \"login.md\"")
    };
    let project = Project::new(&[
        ("index.html", "<p>You were signed out</p>"),
        ("login.html", login),
        ("home.html", "Home"),
        ("report.html", report),
        ("login.md", &format!("- Go to \"/login.html\"\n{SIGN_IN}\n- Expect to see \"Home\"")),
        ("ruled.md", &journey("signed out")),
        ("unmatched.md", &journey("Something else")),
    ]);
    let run = struck(&project, "ruled.md", &["expired_login"]);
    assert_eq!(outcome(&run), "pass, journey run_steps true, expired_login run_steps true");
    assert_eq!(outcome(&again(&project, "unmatched.md", &run)), "pass, expired_login reopen true");
}

#[test]
fn a_feature_that_the_engine_lacks_is_not_tried_again() {
    let page = "<script>new RTCPeerConnection()</script>";
    let project = Project::new(&[("index.html", page), ("j.md", "- Go to \"/\"\n- Expect to see \"Ready\"")]);
    assert_eq!(outcome(&project.run("j.md").runs()[0]), "inconclusive, unsupported_feature fail_fast false");
}

#[test]
fn a_target_that_is_replaced_under_the_pointer_is_found_again() {
    let page = "<button>Save</button><template><button onclick=this.after('Done')>Save now</button></template><script>
        const first = document.querySelector('button');
        first.onmouseover = () => first.replaceWith(document.querySelector('template').content);
    </script>";
    let journey = "- Go to \"/\"\n- Click \"Save\"\n- Expect to see \"Done\"";
    let project = Project::new(&[("index.html", page), ("j.md", journey)]);
    assert_eq!(outcome(&project.run("j.md").runs()[0]), "pass, stale_element re_resolve true");
}
