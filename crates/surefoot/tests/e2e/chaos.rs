//! `--chaos`, and the recoveries that a run records.

use serde_json::{Value, json};

use crate::project::Project;

/// Shows whichever search answered last, unless the address has `?careful`.
const SEARCH: &str = "<input aria-label=Search><p id=out></p><script>
    document.querySelector('input').oninput = async ({ target }) => {
        const asked = target.value;
        const text = await (await fetch('/reply?body=' + asked)).text();
        if (!location.search || asked === target.value) out.textContent = `Results for ${text}.`;
    };
</script>";

fn search(address: &str) -> Project {
    let journey =
        format!("- Go to \"{address}\"\n- Type \"web\" into \"Search\"\n- Expect to see \"Results for web.\"");
    Project::new(&[("index.html", SEARCH), ("j.md", &journey)])
}

fn has_fault(run: &Value) -> bool {
    let mut kinds = run["chaos"]["disturbances"].as_array().unwrap().iter().map(|one| &one["kind"]);
    kinds.any(|kind| kind != "latency" && kind != "timer_jitter")
}

#[test]
fn a_race_is_found_shrunk_and_repeated_by_the_printed_command() {
    let project = search("/");
    let plain = project.run("j.md");
    assert!(plain.code == Some(0) && plain.runs()[0].get("chaos").is_none(), "{plain:?}");

    let runs = project.run("j.md --chaos --seed 1 --repeat 10").runs();
    let failure = runs.iter().find(|run| run["verdict"] == "fail").expect("no seed found the race");
    let shrunk = &failure["chaos"]["shrunk"];
    assert_eq!((shrunk["disturbances"].as_array().unwrap().len(), &shrunk["minimal"]), (1, &json!(true)), "{failure}");
    assert!(shrunk["disturbances"][0]["text"].as_str().unwrap().contains("/reply?body=w"), "{failure}");

    let command = failure["chaos"]["command"].as_str().unwrap().strip_prefix("surefoot ").unwrap();
    let again = project.surefoot(&format!("{command} --json"));
    assert_eq!(again.field("failed_step"), ["3"]);
    assert_eq!(again.runs()[0]["chaos"]["disturbances"], shrunk["disturbances"]);
    assert_eq!(project.surefoot(&format!("replay {}", again.field("bundle")[0])).code, Some(0));
}

#[test]
fn a_correct_page_that_only_reads_passes_whatever_the_fault() {
    let runs = search("/?careful").run("j.md --chaos --seed 1 --repeat 60").runs();
    assert!(runs.iter().any(has_fault), "no seed had a fault");
    assert_eq!(runs.iter().find(|run| run["verdict"] != "pass"), None);
}

#[test]
fn a_plain_bug_is_not_blamed_on_chaos() {
    let project = Project::new(&[("index.html", ""), ("j.md", "- Go to \"/\"\n- Expect to see \"Never\"")]);
    let ran = project.surefoot("run j.md --base-url URL --chaos --seed 1");
    assert!(ran.code == Some(1) && ran.out.contains("it also fails without chaos"), "{ran:?}");
    for flags in ["--chaos-only 0123abcd --seed 1", "--chaos --chaos-only 0123abcd", "--chaos --seed 1 --chaos-only x"]
    {
        assert_eq!(project.run(&format!("j.md {flags}")).code, Some(2), "{flags}");
    }
}

#[test]
fn waiting_and_a_journeys_own_rule_are_recorded() {
    let page = "<button onclick=this.remove()>Dismiss</button><script>setTimeout(() => document.body.append('Late'), 2000)</script>";
    let journey =
        "- Go to \"/\"\n- Expect to see \"Late\"\n## Recovery\n- When \"Dismiss\" is visible, click \"Dismiss\"";
    let run = Project::new(&[("index.html", page), ("j.md", journey)]).run("j.md").runs().remove(0);
    let brief = |one: &Value| json!([one["step"], one["rule"], one["strategy"], one["limit"], one["recovered"]]);
    assert_eq!(
        run["recoveries"].as_array().unwrap().iter().map(brief).collect::<Vec<_>>(),
        [
            json!(["1", "journey", "run_steps", { "times": 3 }, true]),
            json!(["2", "late_state", "wait", { "page_ms": 10_000 }, true])
        ]
    );
}
