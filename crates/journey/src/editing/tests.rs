use super::*;
use crate::{Journey, compile};

fn compiled(text: &str) -> Journey {
    compile(Path::new("j.md"), text.trim_start_matches('\u{feff}').into(), &|_| true).unwrap()
}

/// With `Go back` before the step that has this place in the run.
fn inserted(text: &str, place: usize) -> Result<String, String> {
    let journey = compiled(text);
    insert_step(text, "Go back", Cursor { following: &journey.sequence()[place..], is_first: place == 0 })
}

#[test]
fn a_step_is_marked_as_its_neighbour_is() {
    for (text, place, expected) in [
        ("1. Reload", 1, "1. Reload\n2. Go back\n"),
        ("\u{feff}1) Reload\r\n2) Reload\r\n", 0, "\u{feff}1) Go back\r\n2) Reload\r\n3) Reload\r\n"),
        ("1. Reload\r1. Reload\r", 2, "1. Reload\r1. Reload\r1. Go back\r"),
        ("  * [x] Reload\n", 1, "  * [x] Reload\n  * [ ] Go back\n"),
        ("08. Reload\n09. Reload\n", 1, "08. Reload\n09. Go back\n10. Reload\n"),
        ("1. Reload\n## B\n1. Reload\n2. Reload\n", 1, "1. Reload\n## B\n1. Go back\n2. Reload\n3. Reload\n"),
        ("1. Reload\n\n## Teardown\n2. Reload\n", 1, "1. Reload\n2. Go back\n\n## Teardown\n3. Reload\n"),
        ("## A\n- Reload\n## Setup\n- Reload\n", 2, "## A\n- Reload\n- Go back\n## Setup\n- Reload\n"),
        ("- Fill in \"A\"\n```\n- x\n```\nProse\n", 1, "- Fill in \"A\"\n```\n- x\n```\n- Go back\n\nProse\n"),
    ] {
        assert_eq!(inserted(text, place).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn the_first_step_starts_a_list() {
    let first = |text| insert_step(text, "Reload", Cursor { following: &[], is_first: true }).unwrap();
    assert_eq!(first(""), "1. Reload\n");
    assert_eq!(first("# T"), "# T\n\n1. Reload\n");
    assert_eq!(first("# T\n\n## Teardown\n- Go back\n"), "# T\n\n1. Reload\n## Teardown\n- Go back\n");
}

#[test]
fn a_text_that_has_no_sound_place_is_refused() {
    assert_eq!(inserted("- Fill in \"A\"\n```\nnever closed\n", 1).unwrap_err(), DAMAGE);
    let journey = compiled("- Reload\n- Go forward\n");
    let cursor = Cursor { following: &journey.sequence()[1..], is_first: false };
    assert!(insert_step("- Reload\n- Close the tab\n", "Go back", cursor).is_err());
    assert!(insert_step("Sign in as ada.\n", "Go back", Cursor { following: &[], ..cursor }).is_err());
}

#[test]
fn a_step_lands_where_it_ran_and_its_removal_gives_the_text_back() {
    let parts = [
        "N. Reload\n",
        "N. Click\n   \"Save\"\n",
        "N. Fill in \"A\" with\n\n   ```\n   1. x\n\n   ```\n",
        "\nSome prose.\n\n",
        "<!--\n- Reload\n-->\n",
        "## Part\n",
        "## Setup\n",
        "## Teardown\n",
    ];
    for seed in 1..200_u64 {
        let picks = std::iter::successors(Some(seed), |it| Some(it.wrapping_mul(6364136223846793005).wrapping_add(1)));
        let body: String = picks.skip(1).take(12).map(|pick| parts[(pick >> 40) as usize % parts.len()]).collect();
        let mut text = format!("---\ntags: [a]\n---\n# T\nN. Reload\n{body}");
        (1..14).for_each(|number| text = text.replacen("N.", &format!("{number}."), 1));
        let text = text.replace('\n', ["\n", "\r\n", "\r"][seed as usize % 3]);
        let intents = |journey: &Journey| journey.sequence().iter().map(|it| it.intent.clone()).collect::<Vec<_>>();
        let mut expected = intents(&compiled(&text));
        let place = seed as usize % (expected.len() + 1);
        expected.insert(place, crate::Intent::Act(crate::Action::Back));

        let longer = inserted(&text, place).unwrap_or_else(|reason| panic!("{reason}: {text:?} at {place}"));
        let journey = compiled(&longer);
        assert_eq!(intents(&journey), expected, "{longer:?}");
        let draft = Draft::new(&longer);
        assert!(journey.steps.iter().zip(0..).all(|(it, at)| number_in(draft.marker(at)) == Some(it.number.into())));
        let cursor = Cursor { following: &journey.sequence()[place..], is_first: place == 0 };
        assert_eq!(remove_step(&longer, cursor), Ok(text));
    }
}
