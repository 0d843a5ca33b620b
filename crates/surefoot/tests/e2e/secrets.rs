//! The vault, and where secrets and other text may go.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use surefoot_policy::vault::Totp;

use crate::project::{Project, Ran};
use crate::recording::{Received, Recording};

const PASSWORD: &str = "c0rrect-h0rse";
const SEED: &str = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const SIGN_IN: &str = "- Go to \"/\"\n- Fill in \"Password\" with \"{{secret.password}}\"\n- Click \"Sign in\"\n";

/// `/?action=URL` is a form that posts there.
fn app(request: &Received) -> (&'static str, String) {
    let action = request.line.split_once("?action=").map_or("/session", |(_, action)| action);
    let fields = r#"<label>Password <input type=password name=p></label><label>Card number <input name=c></label>
        <label>Code <input autocomplete=one-time-code name=o></label><label>Note <input name=n></label>"#;
    (
        "200 OK",
        format!("<p id=ref>Order 4417</p><form method=post action={action}>{fields}<button>Sign in</button></form>"),
    )
}

fn start_setting(project: &Project, arguments: &str, value: &[u8]) -> Child {
    let mut child = project.command(&format!("secret set {arguments}")).stdin(Stdio::piped()).spawn().unwrap();
    // It may have refused its arguments, and gone.
    let _ = child.stdin.take().unwrap().write_all(value);
    child
}

fn set(project: &Project, arguments: &str, value: impl AsRef<[u8]>) -> Ran {
    start_setting(project, arguments, value.as_ref()).wait_with_output().unwrap().into()
}

fn run(project: &Project, server: &Recording, more: &str) -> Ran {
    project.surefoot(&format!("run j.md --json --verbose --base-url {} {more}", server.url))
}

fn posted(server: &Recording) -> Vec<String> {
    server.received().into_iter().filter(|it| it.line.starts_with("POST")).map(|it| it.body).collect()
}

pub fn assert_nowhere(secret: &str, ran: &Ran, project: &Project) {
    fn search(path: &Path, secret: &str) {
        match std::fs::read_dir(path) {
            Ok(entries) => entries.for_each(|entry| search(&entry.unwrap().path(), secret)),
            Err(_) => assert!(!String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(secret), "{path:?}"),
        }
    }
    assert!(!ran.out.contains(secret) && !ran.err.contains(secret), "{ran:?}");
    search(project.path(), secret);
}

#[test]
fn a_stored_secret_reaches_the_server_and_no_file_however_its_value_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{PASSWORD}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for value in [PASSWORD.into(), format!("\u{feff}{PASSWORD}\n").into_bytes(), utf16] {
        let (project, server) = (Project::new(&[("j.md", SIGN_IN)]), Recording::start(app));
        assert_eq!(set(&project, &format!("Password --origin {}", server.url), value).code, Some(0));
        project.write("surefoot.vault", project.read("surefoot.vault").replace('\n', "\r\n"));
        let ran = run(&project, &server, "");
        assert_eq!((ran.code, posted(&server)), (Some(0), vec![format!("p={PASSWORD}&c=&o=&n=")]), "{ran:?}");
        assert_nowhere(PASSWORD, &ran, &project);
        let audit = project.read(".surefoot/audit.jsonl");
        assert_eq!(audit.lines().filter(|line| line.contains("secret_used") && line.contains("\"store\"")).count(), 1);
    }
}

#[test]
fn a_value_is_never_taken_from_arguments_or_shown() {
    let project = Project::new(&[]);
    for arguments in ["password hunter2", "password=hunter2", "password --value hunter2"] {
        let ran = set(&project, arguments, "x");
        assert!(ran.code == Some(2) && !ran.err.contains("hunter2"), "{ran:?}");
    }
    for (arguments, value, problem) in [
        ("a", "\n".into(), "no value"),
        ("a --totp", "not base 32!".into(), "base32"),
        ("a", "x".repeat(70_000), "64 KiB"),
    ] {
        assert!(set(&project, arguments, value).err.contains(problem), "{problem}");
    }
    assert!(!project.path().join("surefoot.vault").exists());
    set(&project, "api-key", PASSWORD);
    assert_eq!(project.surefoot("secret list").out, "api_key  all runs  unbound\n");
    assert_eq!(["secret remove API_KEY"; 2].map(|command| project.surefoot(command).code), [Some(0), Some(2)]);
}

#[test]
fn writers_at_once_and_writers_that_die_lose_nothing() {
    let project = Project::new(&[(".tmpA1b2C3.vault.draft", "what a crash left behind")]);
    let mut writers: Vec<_> = (0..24).map(|index| start_setting(&project, &format!("s{index}"), b"value")).collect();
    writers.iter_mut().step_by(3).for_each(|writer| writer.kill().unwrap());
    let finished: Vec<_> = writers.iter_mut().map(|writer| writer.wait().unwrap().success()).collect();
    let names = project.surefoot("secret list --json").field("name");
    for (index, finished) in finished.into_iter().enumerate() {
        assert!(finished || index % 3 == 0);
        assert!(!finished || names.contains(&format!("s{index}")), "{index} is not among {names:?}");
    }
}

#[test]
fn a_vault_that_does_not_open_is_left_as_it_is_and_troubles_only_runs_that_need_it() {
    let (project, server) = (Project::new(&[("j.md", SIGN_IN)]), Recording::start(app));
    set(&project, "password", PASSWORD);
    let whole = project.read("surefoot.vault");
    for (content, problem) in [
        (whole.replace("vault 1", "vault 2"), "has format 2"),
        (whole.lines().take(2).collect::<Vec<_>>().join("\n"), "another key, or is damaged"),
        ("PASSWORD=1".into(), "is not a Surefoot vault"),
    ] {
        project.write("surefoot.vault", &content);
        for ran in [set(&project, "other", "x"), run(&project, &server, "")] {
            assert!(ran.code == Some(2) && ran.err.contains(problem), "{ran:?}");
        }
        assert_eq!(project.read("surefoot.vault"), content);
    }
    let mut command = project.command(&format!("run j.md --base-url {}", server.url));
    assert!(command.env("SUREFOOT_SECRET_PASSWORD", "x").output().unwrap().status.success());
}

#[test]
fn a_run_gets_the_secret_of_its_environment_or_its_run_id() {
    let config = "[environments.staging]\n[environments.local]\n[policies.nightly]\nrun_id = 'nightly'";
    let (project, server) = (Project::new(&[("j.md", SIGN_IN), ("surefoot.toml", config)]), Recording::start(app));
    set(&project, "password --env staging", "of-staging");
    set(&project, "password --run nightly", "of-the-run");
    assert!(run(&project, &server, "--env local").err.contains("stored only for environment staging and run nightly"));
    run(&project, &server, "--env staging");
    run(&project, &server, "--env staging --policy nightly");
    assert_eq!(posted(&server), ["p=of-staging&c=&o=&n=", "p=of-the-run&c=&o=&n="]);
}

#[test]
fn a_bound_secret_reaches_no_other_origin_by_a_step_or_by_the_page() {
    let (server, other) = (Recording::start(app), Recording::start(app));
    for journey in [
        SIGN_IN.replace("\"/\"", &format!("\"{}/\"", other.url)),
        SIGN_IN.replace("\"/\"", &format!("\"/?action={}/session\"", other.url)),
        format!("---\nfixtures: {{ q: 'a{{{{secret.password}}}}' }}\n---\n- Go to \"{}/?{{{{q}}}}\"", other.url),
        format!("- Call GET \"{}/\" with the header \"X-Key: {{{{secret.password}}}}\"", other.url),
    ] {
        let project = Project::new(&[("j.md", &journey)]);
        set(&project, &format!("password --origin {}", server.url), PASSWORD);
        let ran = run(&project, &server, &format!("--allow {}", other.url));
        assert!(ran.code == Some(4) && ran.field("reason")[0].contains("secrets.password.origins"), "{ran:?}");
    }
    assert!(!format!("{:?}", other.received()).contains(PASSWORD));
}

#[test]
fn a_seed_gives_the_code_of_the_moment_and_never_itself() {
    let journey =
        "---\nclock: 2001-01-01T00:00:00Z\n---\n- Go to \"/\"\n- Type \"{{totp.login}}\" into \"Code\"\n- Press Enter";
    let (project, server) = (Project::new(&[("j.md", journey)]), Recording::start(app));
    set(&project, "login --totp", format!("otpauth://totp/App:ada?secret={SEED}&digits=8"));
    let began = UNIX_EPOCH.elapsed().unwrap().as_secs();
    let ran = run(&project, &server, "");
    let totp = Totp::parse(&format!("otpauth://totp/a?secret={SEED}&digits=8")).unwrap();
    let mut codes = (began..=UNIX_EPOCH.elapsed().unwrap().as_secs()).map(|time| totp.code(Duration::from_secs(time)));
    let code = codes.find(|code| posted(&server) == [format!("p=&c=&o={code}&n=")]).expect(&ran.err);
    [SEED, &code].into_iter().for_each(|secret| assert_nowhere(secret, &ran, &project));
    project.write("j.md", journey.replace("totp.", "secret."));
    assert!(run(&project, &server, "").err.contains("gives only codes"));
}

#[test]
fn sensitive_fields_are_masked_and_take_written_text_unless_the_contract_says_otherwise() {
    let server = Recording::start(app);
    for field in ["Password", "Card number", "Code"] {
        let journey = format!(
            "- Go to \"/\"\n- Fill in \"{field}\" with \"4242\"\n- Expect \"{field}\" to have the value \"4242\""
        );
        let project = Project::new(&[("j.md", &journey), ("strict.toml", "version = 1\nsecrets_only = true")]);
        let ran = run(&project, &server, "");
        assert!(ran.code == Some(0) && ran.err.contains(&format!("\"{field}\" = \"••••\"")), "{ran:?}");
        let ran = run(&project, &server, "--policy strict.toml");
        assert!(ran.code == Some(4) && ran.field("reason")[0].contains("rule secrets_only"), "{ran:?}");
    }
    let project = Project::new(&[("j.md", SIGN_IN), ("strict.toml", "version = 1\nsecrets_only = true")]);
    set(&project, "password", PASSWORD);
    assert_eq!(run(&project, &server, "--policy strict.toml").code, Some(0));
}

#[test]
fn remembered_text_keeps_its_source_and_the_contract_decides() {
    let (server, other) = (Recording::start(app), Recording::start(app));
    let steps = "- Go to \"/\"\n- Remember the text of \"Order\" as order\n- Fill in \"Note\" with \"{{order}}\"";
    let journey =
        format!("{steps}\n- Go to \"{}\"\n- Fill in \"Note\" with \"re: {{{{order}}}}\"\n- Press Enter", other.url);
    let project = Project::new(&[("j.md", &journey), ("closed.toml", "version = 1\ncarry = 'deny'")]);
    let ran = run(&project, &server, &format!("--allow {} --policy closed.toml", other.url));
    assert_eq!((ran.code, ran.field("failed_step"), posted(&other)), (Some(4), vec!["5".into()], vec![]), "{ran:?}");
    assert!(ran.field("reason")[0].contains(&format!("was read at {}", server.url)));
    assert_eq!(run(&project, &server, &format!("--allow {}", other.url)).code, Some(0));
    assert_eq!(project.read(".surefoot/audit.jsonl").matches("text_carried").count(), 1);
}
