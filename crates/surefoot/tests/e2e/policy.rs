//! Contracts, from the files that people write to what the server receives.

use crate::project::{Project, Ran};

const JOURNEY: &str = "- Go to \"/\"\n- Click \"Go\"\n";
const NO_WRITES: &str = "version = 1\nunmapped = 'deny'\n";

/// A page whose button runs `script`.
fn project(script: &str, contract: &str) -> Project {
    let page =
        format!("<button>Go</button><script>document.querySelector('button').onclick = () => {{ {script} }}</script>");
    Project::new(&[("index.html", &page), ("j.md", JOURNEY), ("p.toml", contract)])
}

/// The verdict, and the rule, layer and contract that blocked.
pub fn ending(ran: &Ran) -> String {
    let run = ran.runs().pop().unwrap_or_else(|| panic!("no verdict: {ran:?}"));
    let by = &run["policy"]["blocked_by"];
    let words = [&run["verdict"], &by["rule"], &by["layer"], &by["policy"]];
    words.iter().filter_map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_unmapped_write_stops_the_run_however_it_is_made() {
    let form = "document.body.innerHTML = '<form method=post action=/write></form>'; document.forms[0].submit()";
    for script in [
        "fetch('/write', { method: 'POST' })",
        "navigator.sendBeacon('/write', 'x')",
        "const x = new XMLHttpRequest(); x.open('PUT', '/write', false); x.send()",
        "new Worker(URL.createObjectURL(new Blob([`fetch('${origin}/write', { method: 'POST' })`])))",
        "new Image().src = '/write?_method=DELETE'",
        "Object.assign(document.createElement('a'), { href: '/write?_method=DELETE', download: 'a' }).click()",
        form,
        &format!(
            "document.body.append(Object.assign(document.createElement('iframe'), {{ srcdoc: `<body onload=\"{form}\">` }}))"
        ),
    ] {
        let project = project(script, NO_WRITES);
        let ran = project.run("j.md --policy p.toml");
        assert_eq!((ran.code, ending(&ran).as_str()), (Some(4), "blocked unmapped action p.toml"), "{script}\n{ran:?}");
        assert!(ran.field("reason")[0].ends_with("(rule unmapped of p.toml, action layer)"), "{ran:?}");
        assert!(
            project.read(&format!("{}/log.txt", ran.field("bundle")[0])).contains("failed: policy blocked"),
            "{script}"
        );
        assert_eq!((project.server.count("/write"), ran.field("failed_step")), (0, vec!["2".into()]), "{script}");
    }
}

#[test]
fn each_message_on_a_socket_is_judged() {
    let script = "const s = new WebSocket('/socket'); s.onopen = () => s.send('{\"type\":\"chat\"}');
        s.onmessage = (e) => { document.body.append(e.data); s.send('{\"type\":\"purge\"}') }";
    let contract =
        "version = 1\nactions.chat = { route = '/socket', message = '*', params.type = 'chat', decision = 'allow' }";
    let project = project(script, contract);
    project.write("j.md", format!("{JOURNEY}- Expect to see \"purge\""));
    let ran = project.run("j.md --policy p.toml");
    assert_eq!(ending(&ran), "blocked unmapped action p.toml");
    assert!(ran.field("reason")[0].contains("message to"), "{ran:?}");
    assert_eq!(ending(&project.run("j.md")), "pass");
}

#[test]
fn contracts_come_from_flags_journeys_environments_and_the_organisation() {
    let project = project("fetch('/write', { method: 'POST' })", NO_WRITES);
    let config = "[environments.production]\n[environments.staging]\npolicy = 'p.toml'
        [policies.old]\nallow = ['https://cdn.test']\n[policies.open]\nunmapped = 'allow'\n[policies.quiet]\nread_only = true";
    project.write("surefoot.toml", config);
    project.write("sub/own.md", format!("---\npolicy: ../p.toml\n---\n{JOURNEY}"));
    for (arguments, expected) in [
        ("j.md --read-only", "blocked read_only action --read-only"),
        ("j.md --policy quiet", "blocked read_only action policies.quiet"),
        ("j.md --policy open --env production", "blocked environment action policies.open"),
        ("j.md --policy open --env staging", "blocked unmapped action p.toml"),
        ("sub/own.md", "blocked unmapped action ../p.toml"),
    ] {
        assert_eq!(ending(&project.run(arguments)), expected, "{arguments}");
    }
    let mut managed = project.command("run j.md --base-url URL --json --policy open --record-only");
    let ran = managed.env("SUREFOOT_MANAGED_POLICY", "p.toml").output().unwrap().into();
    assert_eq!(ending(&ran), "blocked unmapped action the managed policy p.toml");
    let ran = Ran::from(managed.env("SUREFOOT_MANAGED_POLICY", "gone.toml").output().unwrap());
    assert!(ran.code == Some(2) && ran.err.contains("the managed policy gone.toml: cannot be read"), "{ran:?}");
    assert_eq!(project.server.count("/write"), 0);

    assert_eq!(ending(&project.run("j.md --policy old --env production")), "pass");
    assert_eq!(project.server.count("/write"), 1);
}

#[test]
fn an_expired_or_broken_contract_sends_nothing() {
    let project = project("", "version = 1\nexpires = 2020-01-01");
    project.write("j.md", format!("{JOURNEY}## Teardown\n- Go to \"/bye\""));
    assert_eq!(ending(&project.run("j.md --policy p.toml")), "blocked expires limit p.toml");
    assert_eq!(project.surefoot("snapshot URL --policy p.toml").code, Some(4));
    assert_eq!(project.surefoot("policy check p.toml").code, Some(4));
    project.write("p.toml", "version = 1\nreadonly = true");
    project.write("c.toml", "[policies.a]\nalow = []");
    for (arguments, hint) in [("j.md --policy p.toml", "`read_only`?"), ("j.md --config c.toml", "`allow`?")] {
        let ran = project.run(arguments);
        assert!(ran.code == Some(2) && ran.err.contains("line 2") && ran.err.contains(hint), "{ran:?}");
    }
    assert_eq!(project.server.count("/"), 0);
}

#[test]
fn a_contract_is_drafted_from_a_run_then_recorded_then_enforced() {
    let project = project("fetch('/orders/17', { method: location.search ? 'DELETE' : 'PUT' })", "");
    project.write("other.md", JOURNEY.replace("\"/\"", "\"/?other\""));
    assert_eq!(ending(&project.run("j.md")), "pass");
    assert_eq!(project.surefoot("policy suggest --out draft.toml").code, Some(0));
    assert_eq!(project.surefoot("policy suggest --out draft.toml").code, Some(2));

    let recorded = project.run("other.md --policy draft.toml");
    assert_eq!(ending(&recorded), "pass");
    assert_eq!(recorded.runs()[0]["policy"]["would_block"][0]["rule"], "unmapped");
    assert!(recorded.field("warnings")[0].contains("policy would stop DELETE"), "{recorded:?}");

    project.write("draft.toml", project.read("draft.toml").replace("\"record\"", "\"enforce\""));
    assert_eq!(ending(&project.run("j.md --policy draft.toml")), "pass");
    assert_eq!(ending(&project.run("other.md --policy draft.toml")), "blocked unmapped action draft.toml");
    assert_eq!(project.server.count("/orders/17"), 3);

    let ask = |request| Ran::from(project.command("policy check draft.toml --request").arg(request).output().unwrap());
    assert_eq!(ask("PUT /orders/5").out, "allowed by actions.put-orders\n");
    assert_eq!(ask("DELETE /orders/5").code, Some(4));
}

#[test]
fn a_slow_rate_does_not_change_the_verdict() {
    let script = "(async () => { for (let i = 0; i < 3; i++) await fetch('/reply', { method: 'POST' }); document.body.append('Done') })()";
    let project = project(script, "version = 1\nlimits.rate = '1/s'");
    project.write("j.md", format!("---\ntimeout: 500ms\n---\n{JOURNEY}- Expect to see \"Done\""));
    let ran = project.run("j.md --policy p.toml");
    assert_eq!((ending(&ran).as_str(), ran.field("warnings")), ("pass", vec!["[]".into()]));
}

#[test]
fn a_captcha_stops_the_run_for_a_person() {
    let page = "<label><input type=checkbox onclick=\"fetch('/solved')\"> I'm not a robot</label><p>Sign up";
    let project =
        Project::new(&[("index.html", page), ("p.toml", NO_WRITES), ("keys.toml", "version = 1\ncaptcha = 'ignore'")]);
    for (step, flags, expected) in [
        ("Check \"I'm not a robot\"", "", "blocked captcha executor the default policy"),
        ("Expect to see \"Welcome\"", "", "blocked captcha executor the default policy"),
        ("Expect to see \"Sign up\"", "", "pass"),
        ("Expect to see \"Sign up\"", "--policy p.toml", "blocked captcha executor p.toml"),
        ("Expect to see \"Welcome\"", "--policy keys.toml", "fail"),
    ] {
        project.write("j.md", format!("- Go to \"/\"\n- {step}"));
        assert_eq!(ending(&project.run(&format!("j.md {flags}"))), expected, "{step} {flags}");
    }
    assert_eq!(project.server.count("/solved"), 0);
}

#[test]
fn processes_share_one_audit_log_which_holds_no_secret() {
    let project = project("fetch('/write/' + location.hash.slice(1), { method: 'POST' })", NO_WRITES);
    project.write("j.md", JOURNEY.replace("\"/\"", "\"/#{{secret.key}}\""));
    let mut command = project.command("run j.md --base-url URL --json --policy p.toml --repeat 3 --jobs 3");
    let children = [(); 2].map(|()| command.env("SUREFOOT_SECRET_KEY", "opensesame").spawn().unwrap());
    let [ran, _] = children.map(|child| Ran::from(child.wait_with_output().unwrap()));
    let anchor = ran.runs()[0]["policy"]["audit"].as_str().unwrap().to_owned();
    assert_eq!(project.surefoot(&format!("audit verify --anchor {anchor}")).code, Some(0));

    project.surefoot(&format!("explain {}", ran.field("bundle")[0]));
    let log = project.read(".surefoot/audit.jsonl");
    let access = format!("\"run\":{},\"event\":\"bundle_read\"", ran.runs()[0]["policy"]["run"]);
    assert!(log.contains(&access), "{log}");
    assert_eq!(log.matches("\"event\":\"denied\"").count(), 6);
    assert!(!log.contains("opensesame"), "{log}");
    project.write(".surefoot/audit.jsonl", log.replacen("denied", "allowed", 1));
    let verified = project.surefoot("audit verify");
    assert!(verified.code == Some(1) && verified.out.contains("was changed"), "{verified:?}");
}
