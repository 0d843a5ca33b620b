//! Shards and their merging, `--last-failed`, quarantine and taking turns.

use crate::project::Project;

const PAGE: (&str, &str) = ("index.html", "<h1>Hello</h1>");
const PASSING: &str = "- Go to \"/\"\n- Expect to see \"Hello\"";
const FAILING: &str = "- Go to \"/\"\n- Expect to see \"Goodbye\"";

fn with(front_matter: &str, steps: &str) -> String {
    format!("---\n{front_matter}\n---\n{steps}")
}

#[test]
fn shards_cover_the_suite_once_and_merge_from_wherever_they_were_moved() {
    let locked = with("exclusive: mailbox", PASSING);
    let project =
        Project::new(&[PAGE, ("j/a.md", &locked), ("j/b.md", FAILING), ("j/c.md", PASSING), ("j/d.md", &locked)]);
    let shards =
        [1, 2, 3, 4].map(|number| project.run(&format!("j --shard {number}/4 --out out/{number} --no-pictures")));
    assert_eq!(shards.each_ref().map(|ran| ran.field("journey").join(" ")), ["a d", "b", "c", ""]);
    assert_eq!(shards.map(|ran| ran.code), [0, 1, 0, 0].map(Some));
    std::fs::rename(project.path().join("out"), project.path().join("artifacts")).unwrap();

    let merged = project.surefoot("merge artifacts --json --junit all.xml --report all.html --no-pictures");
    assert_eq!((merged.code, merged.field("journey").join(" ")), (Some(1), "a b c d".into()), "{merged:?}");
    assert!(merged.field("bundle").iter().all(|bundle| project.path().join(bundle).is_dir()), "{merged:?}");
    assert!(project.read("all.xml").contains(r#"tests="4" failures="1" errors="0""#));
    assert_eq!(project.read("all.html").matches("\"detailed\":true").count(), 4);
    assert!(project.surefoot("merge artifacts").out.ends_with("3 passed, 1 failed\n"));
}

#[test]
fn a_merge_does_not_pass_without_every_run_of_one_suite() {
    let project = Project::new(&[PAGE, ("j/a.md", PASSING), ("j/b.md", PASSING)]);
    let refusal = |arguments: &str, code, cause: &str| {
        let ran = project.surefoot(arguments);
        assert!(ran.code == Some(code) && ran.err.contains(cause), "{arguments}: {ran:?}");
    };
    refusal("merge j", 2, "there are no results of shards in j");
    refusal("run j --shard 0/2", 2, "shards count from 1/2 to 2/2");
    project.run("j --shard 1/2 --out out");
    refusal("merge out --junit all.xml", 3, "shard 2/2 is missing");
    assert!(project.read("all.xml").contains(r#"tests="2" failures="0" errors="1""#));
    project.run("j --shard 2/2 --out out");
    assert_eq!(project.surefoot("merge out out").code, Some(0));

    let results = project.read("out/shard-2-of-2.jsonl");
    project.write("copy/shard-2-of-2.jsonl", &results);
    refusal("merge out copy", 2, "are both shard 2/2");
    project.write("out/shard-2-of-2.jsonl", &results[..results.len() - 20]);
    refusal("merge out", 3, "shard 2/2 ended after 0 of its 1 runs");
    project.write("out/shard-2-of-2.jsonl", results.replacen("\"format\":1", "\"format\":2", 1));
    refusal("merge out", 2, "from a newer Surefoot");
    project.run("j/a.md --shard 2/2 --out out");
    refusal("merge out", 2, "are shards of different suites");
}

#[test]
fn a_failure_is_run_again_until_it_has_passed() {
    let rows = with("rows: [{ word: Hello }, { word: Welcome }]", "- Go to \"/\"\n- Expect to see \"{{word}}\"");
    let project = Project::new(&[PAGE, ("j/a.md", PASSING), ("j/b.md", FAILING), ("j/c.md", &rows)]);
    let again = |paths: &str| project.run(&format!("{paths} --last-failed --no-pictures"));
    assert_eq!(again("j").code, Some(2));
    project.run("j --no-pictures");
    project.run("j/a.md");
    assert_eq!(again("j/c.md").field("journey"), ["c [row 2]"]);

    project.write("j/b.md", PASSING);
    assert_eq!(again("").field("verdict"), ["pass", "fail"]);
    project.write("index.html", "Welcome");
    assert_eq!(again("j").field("journey"), ["c [row 2]"]);
    let done = again("j");
    assert!(done.code == Some(0) && done.out.is_empty() && done.err.contains("Nothing is left"), "{done:?}");
}

#[test]
fn quarantine_keeps_the_verdict_and_spares_the_exit_code() {
    let reason = "quarantine: the <index> lags";
    let project = Project::new(&[PAGE, ("j.md", &with(reason, FAILING))]);
    project.write("blocked.md", with(reason, &format!("- Go to \"http://localhost:{}/\"", project.server.port)));
    let ran = project.surefoot("run j.md --base-url URL --junit j.xml --report j.html --no-pictures");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    for part in ["fail  j", "quarantined: the <index> lags", "0 passed, 0 failed, 1 quarantined"] {
        assert!(ran.out.contains(part), "{part} is not in {ran:?}");
    }
    assert!(project.read("j.xml").contains("<skipped message=\"quarantined: the &lt;index&gt; lags\">step 2"));
    assert!(project.read("j.html").contains("quarantined: the \\u003cindex> lags"));
    assert_eq!(project.run("j.md --no-quarantine --no-pictures").code, Some(1));
    assert_eq!(project.run("blocked.md --no-pictures").code, Some(4));

    project.write("j.md", with("quarantine: true", FAILING));
    assert!(project.run("j.md").err.contains("write the reason"));
}

#[test]
fn runs_that_share_a_name_take_turns_and_keep_their_order() {
    let turn = with("exclusive: Mailbox", "- Go to \"/reply?turn=begin\"\n- Go to \"/reply?turn=end&delay=100\"");
    let project = Project::new(&[PAGE, ("a.md", &turn), ("b.md", "- Do \"a.md\""), ("c.md", PASSING)]);
    let ran = project.run("a.md b.md c.md --repeat 2 --jobs 6 --seed 1");
    assert_eq!(ran.field("journey").concat() + &ran.field("seed").concat(), "aabbcc123456", "{ran:?}");
    let turns = project.server.requests("/reply?turn=");
    assert_eq!(turns, ["/reply?turn=begin", "/reply?turn=end&delay=100"].repeat(4));
}
