//! The commands and their flags.

use crate::project::{Project, Ran};
use crate::server::unused_url;

const PAGE: (&str, &str) = ("index.html", "<!doctype html><title>Home</title><h1>Hello</h1><button>Save</button>");
const PASSING: &str = "1. Go to \"/\"\n2. Expect to see \"Hello\"\n";
const FAILING: &str = "# Fails <here>\n1. Go to \"/\"\n2. Click \"Savd\"\n";

#[test]
fn a_folder_runs_its_journeys_but_not_their_parts() {
    let project = Project::new(&[
        PAGE,
        ("j/a.md", "---\ntags: [smoke]\n---\n- Do \"parts/open.md\""),
        ("j/deep/b.md", FAILING),
        ("j/parts/open.md", PASSING),
        ("j/README.md", "- Not a journey"),
    ]);
    let all = project.run("j");
    assert_eq!((all.code, all.field("journey")), (Some(1), vec!["a".into(), "Fails <here>".into()]));
    let tagged = project.run("j --tag smoke");
    assert_eq!((tagged.code, tagged.field("verdict")), (Some(0), vec!["pass".into()]));
    assert_eq!(project.run("j --tag absent").code, Some(2));
}

#[test]
fn repeated_runs_count_up_their_seeds_and_agree() {
    let page = "<input aria-label=Name><p id=luck></p><p id=id></p><script>luck.append('Drawn ', Math.random());\
                id.append(crypto.randomUUID(), ' at ', new Date().toISOString().slice(11))</script>";
    let steps = "- Go to \"/\"\n- Fill in \"Name\" with \"{{unique}}\"";
    let masked = format!("---\nvolatile: [\"the element `#luck`\"]\n---\n{steps}");
    let project = Project::new(&[("index.html", page), ("plain.md", steps), ("masked.md", &masked)]);
    let agree = |ran: &Ran, field| ran.field(field).windows(2).all(|pair| pair[0] == pair[1]);

    let plain = project.run("plain.md --repeat 3 --jobs 2 --seed 7");
    assert_eq!(plain.field("seed"), ["7", "8", "9"]);
    assert!(agree(&plain, "path") && !agree(&plain, "digest"), "{plain:?}");
    assert_eq!(project.run("plain.md --seed 8").field("digest")[0], plain.field("digest")[1]);
    assert!(agree(&project.run("masked.md --repeat 3"), "digest"));
}

#[test]
fn a_failure_is_explained_in_text_junit_and_its_bundle() {
    let project = Project::new(&[PAGE, ("j.md", FAILING)]);
    let ran = project.surefoot("run j.md --base-url URL --junit out/junit.xml --out out");
    for part in
        ["fail  Fails <here>", "step 2, j.md:3", "nothing visible matches \"Savd\"", "Save", "0 passed, 1 failed"]
    {
        assert!(ran.out.contains(part), "{part} is not in {ran:?}");
    }
    let junit = project.read("out/junit.xml");
    assert!(junit.contains("name=\"Fails &lt;here&gt;\"") && junit.contains("<failure type=\"fail\""), "{junit}");

    let bundle = project.run("j.md").field("bundle").remove(0);
    let summary: serde_json::Value = serde_json::from_str(&project.read(&format!("{bundle}/summary.json"))).unwrap();
    let receipts = summary["receipts"].as_array().unwrap().iter();
    let receipts: Vec<_> = receipts.map(|receipt| format!("{} {}", receipt["intent"], receipt["accepted"])).collect();
    assert_eq!(receipts, ["\"navigate\" true", "\"click\" false", "\"finish\" false"]);
    assert!(project.read(&format!("{bundle}/snapshot.txt")).contains("button \"Save\""));
}

#[test]
fn a_secret_reaches_the_page_and_nothing_else() {
    let page = "<input aria-label=Key oninput=\"out.append(value); console.error(value); \
                fetch('/reply?status=500&body=' + encodeURIComponent(value))\"><p id=out></p>";
    let journey =
        "- Go to \"/\"\n- Fill in \"Key\" with \"{{secret.api_key}}\"\n- Expect not to see \"{{secret.api_key}}\"";
    let project = Project::new(&[("index.html", page), ("j.md", journey)]);
    let unset = project.run("j.md");
    assert!(unset.code == Some(2) && unset.err.contains("SUREFOOT_SECRET_API_KEY"), "{unset:?}");

    let mut command = project.command("run j.md --base-url URL --json --verbose --junit junit.xml");
    let ran = Ran::from(command.env("SUREFOOT_SECRET_API_KEY", "tiger \"lily\"&7").output().unwrap());
    assert_eq!(ran.field("failed_step"), ["3"]);
    assert_eq!(project.server.count("/reply?status=500&body=tiger"), 1);
    let bundle = ran.field("bundle").remove(0);
    let files = ["summary.json", "log.txt", "snapshot.txt"].map(|name| project.read(&format!("{bundle}/{name}")));
    for text in files.into_iter().chain([ran.out, ran.err, project.read("junit.xml")]) {
        assert!(text.contains("[secret]") && !text.contains("tiger"), "{text}");
    }
}

#[test]
fn a_usage_error_stops_everything_before_it_runs() {
    let project = Project::new(&[
        PAGE,
        ("good.md", PASSING),
        ("goal.md", "1. Go to \"/\"\n2. Clik \"Save\""),
        ("circle.md", "- Do \"other.md\""),
        ("other.md", "- Do \"circle.md\""),
    ]);
    for (arguments, message) in [
        ("run good.md goal.md --base-url URL", "goal.md:2"),
        ("run goal.md --base-url URL", "the nearest form is: Click"),
        ("run circle.md --base-url URL", "circle.md -> other.md -> circle.md"),
        ("run absent.md --base-url URL", "cannot be read"),
        ("run good.md", "--base-url"),
        ("run good.md --base-url URL --repeat 0", "--repeat"),
        ("run good.md --base-url URL --env staging", "staging"),
        ("run good.md --base-url URL --ca-file good.md", "certificates"),
    ] {
        let ran = project.surefoot(arguments);
        assert!(ran.code == Some(2) && ran.out.is_empty() && ran.err.contains(message), "{arguments}: {ran:?}");
    }
    assert_eq!(project.server.count("/"), 0);
}

#[test]
fn check_reads_any_encoding_and_prints_the_graph() {
    let text = "# Café\r\n* Click “Zoë”.\r\n";
    let project = Project::new(&[("utf8.md", text)]);
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    project.write("little.md", units().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("big.md", units().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    let graph = project.surefoot("check utf8.md").out;
    assert!(graph.starts_with("Café") && graph.contains("1. Click “Zoë”"), "{graph}");
    assert_eq!(project.surefoot("check little.md big.md").out, graph.repeat(2));
    assert_eq!(project.surefoot("check utf8.md --json").runs()[0]["nodes"][1]["kind"], "goal");
    assert!(project.surefoot("check utf8.md --format mermaid").out.starts_with("flowchart TD"));
    assert!(project.surefoot("export --playwright utf8.md").out.contains("control(page, 'Zoë')"));
}

#[test]
fn snapshot_prints_the_page_or_a_scripts_result() {
    let project = Project::new(&[PAGE]);
    assert!(project.surefoot("snapshot URL").out.contains("- button \"Save\""));
    assert_eq!(project.surefoot("snapshot URL --json").field("title"), ["Home"]);
    assert_eq!(project.surefoot("snapshot URL --eval document.title").out, "\"Home\"\n");
}

#[test]
fn init_writes_a_project_that_runs_and_keeps_what_is_there() {
    let project = Project::new(&[PAGE]);
    assert_eq!(project.surefoot("init --base-url URL").code, Some(0));
    assert_eq!(project.surefoot("init").code, Some(0));
    assert_eq!(project.surefoot("run --json").field("verdict"), ["pass"]);
}

#[test]
fn a_journey_names_its_environment_and_policy() {
    let project = Project::new(&[PAGE]);
    let other = format!("http://localhost:{}", project.server.port);
    let config = format!(
        "default_environment = 'down'\n[environments.down]\nbase_url = '{}'\n[environments.up]\nbase_url = '{}'\n\
         [policies.partners]\nallow = ['{other}']",
        unused_url(),
        project.server.url(),
    );
    project.write("surefoot.toml", config);
    project.write("plain.md", format!("- Go to \"/\"\n- Go to \"{other}\""));
    project.write("named.md", "---\nenvironment: up\npolicy: partners\n---\n- Do \"plain.md\"");
    assert_eq!(project.surefoot("run plain.md").code, Some(3));
    assert_eq!(project.surefoot("run plain.md --env up").code, Some(4));
    assert_eq!(project.surefoot("run named.md").code, Some(0));
}

#[test]
fn an_app_that_does_not_start_shows_its_output() {
    let config = format!("[environments.local]\nbase_url = '{}'\nstart = 'echo no database; exit 9'", unused_url());
    let ran = Project::new(&[("surefoot.toml", &config), ("j.md", PASSING)]).surefoot("run j.md");
    assert!(ran.code == Some(3) && ran.err.contains("exit status: 9\nno database"), "{ran:?}");
}

#[test]
fn a_closed_pipe_ends_the_runs_quietly() {
    let project = Project::new(&[PAGE, ("j.md", PASSING)]);
    let mut child = project.command("run j.md --base-url URL --json --repeat 1000").spawn().unwrap();
    drop(child.stdout.take());
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert!(ran.code == Some(141) && ran.err.is_empty() && project.server.count("/") < 10, "{ran:?}");
}
