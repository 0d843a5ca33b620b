//! How `--repeat` groups its runs.

use crate::project::Project;

#[test]
fn runs_that_agree_are_one_group_and_json_keeps_to_a_line_each() {
    let project = Project::new(&[("index.html", "<p>Same"), ("j.md", "- Go to \"/?{{unique}}\"")]);
    let ran = project.run("j.md --repeat 3");
    assert!(ran.runs().len() == 3 && ran.err.contains("3 runs, all alike"), "{ran:?}");
    assert_eq!(project.run("j.md").err, "");
}

#[test]
fn groups_say_where_they_part_and_which_response_differed() {
    let page = "<button onclick=\"fetch('/now').then((answer) => answer.text()).then((text) => out.append('At ', text))\">\
                Ask</button><p id=out></p>";
    let project = Project::new(&[("index.html", page), ("j.md", "- Go to \"/\"\n- Click \"Ask\"")]);
    let ran = project.surefoot("run j.md --base-url URL --repeat 2");
    for part in
        ["2 runs in 2 groups", "in step 2: the page differed", "+ ", "\"At 1", "/now answered 200 with another body"]
    {
        assert!(ran.out.contains(part), "{part} is not in {ran:?}");
    }
}

#[test]
fn groups_are_bounded_and_chance_is_not_blamed_on_a_response() {
    let page = "<p id=out></p><script>out.append(Math.random())</script>";
    let project = Project::new(&[("index.html", page), ("j.md", "- Go to \"/\"")]);
    let ran = project.run("j.md --repeat 12");
    assert!(ran.err.contains("2 × in further groups") && ran.err.contains("no response differed"), "{ran:?}");
}
