use std::time::Duration;

use super::*;

fn compiled(text: &str) -> Journey {
    compile(Path::new("j.md"), text.into(), &|_| false).unwrap()
}

fn mistakes(text: &str) -> Vec<String> {
    let mistakes = compile(Path::new("j.md"), text.into(), &|_| false).unwrap_err();
    mistakes.iter().map(|mistake| format!("{mistake} | {}", mistake.help.clone().unwrap_or_default())).collect()
}

fn last_text(journey: &Journey) -> &str {
    match &journey.steps.last().unwrap().intent {
        Intent::Act(Action::Fill { text, .. }) => text,
        other => panic!("{other:?}"),
    }
}

#[test]
fn any_bullet_makes_a_step() {
    let journey = compiled("Prose.\r\n7) Reload\r\n• Reload\r\n\r\n\t* [x] Reload\r\n2.Reload\r\n\r\n*Not* a step\r\n");
    assert_eq!(
        journey.steps.iter().map(|step| (step.number, step.line)).collect::<Vec<_>>(),
        [(1, 2), (2, 3), (3, 5), (4, 6)]
    );
    assert_eq!(journey.context, "Prose.\n*Not* a step\n");
}

#[test]
fn comments_rules_and_code_hold_no_steps() {
    assert_eq!(compiled("<!--\n- Nonsense\n-->\n```\n- More\n```\n* * *\n1. Reload\n---\n").steps.len(), 1);
}

#[test]
fn a_step_may_wrap_and_may_have_prose_under_it() {
    let journey = compiled("1. Click \"Edit\"\n   in the dialog\n   That opens the form.\n");
    assert_eq!(journey.steps[0].text, "Click \"Edit\" in the dialog");
    assert_eq!(mistakes("1. Click \"Edit\"\n   in the sidebar\n").len(), 1);
}

#[test]
fn several_lines_go_in_backticks_or_a_fence() {
    for text in [
        "1. Fill in \"a\" with `one\n\n   - \"two\"`\n",
        "1. Fill in \"a\" with:\n   ```text\n   one\n\n   - \"two\"\n   ```\n",
        "1. Fill in \"a\" with\n\n~~~\none\n\n- \"two\"\n~~~\n",
    ] {
        assert_eq!(last_text(&compiled(text)), "one\n\n- \"two\"", "{text}");
    }
}

#[test]
fn headings_sort_steps_into_sections() {
    let journey = compiled("#\u{a0}T\n## Tear down:\n### Part\n- Go back\n## Work\n- Reload\n##SETUP\n- Go forward\n");
    assert_eq!(journey.title, "T");
    assert_eq!(journey.steps[0].section, Section::Teardown);
    assert_eq!(journey.sequence().iter().map(|step| step.number).collect::<Vec<_>>(), [3, 2]);
}

#[test]
fn front_matter_is_kept_as_typed() {
    let front = "Timeout: 2 seconds\nviewport: 390 × 800\nclock: 2030-01-01 09:00\ntimezone: asia/tokyo\nlocale: de_de\n\
                 strict: yes\nowner: me\nfixtures: { zip: 007, price: 1.50, who: “A {{unique}}”, a: { b: no } }";
    let settings = compiled(&format!("---\n{front}\n---\n- Reload")).settings;
    assert_eq!((settings.timeout, settings.viewport, settings.strict), (Duration::from_secs(2), (390, 800), true));
    assert_eq!((settings.clock, settings.locale.as_str()), (Some(1_893_456_000_000), "de-DE"));
    let fixtures: Vec<_> = settings.fixtures.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(fixtures, ["a.b=no", "price=1.50", "who=A {{unique}}", "zip=007"]);
}

#[test]
fn mistakes_name_their_line_and_a_fix() {
    for (text, expected) in [
        ("---\ntimout: 1s\n---\n- Reload", "j.md:2: unknown key `timout` | did you mean `timeout`?"),
        ("---\n\nviewport: big\n---\n- Reload", "j.md:3: `viewport` cannot be \"big\" | write a size"),
        ("---\ntags: a\nactor: [\n---\n- Reload", "the front matter is not valid YAML"),
        ("- Reload\n- Clik \"a\"", "j.md:2: step 2 is not in a built-in form"),
        ("- Click \"{{uniqe}}\"", "j.md:1: {{uniqe}} has no value | did you mean {{unique}}?"),
        ("- Click \"{{a}}\"\n- Remember the text of \"b\" as a", "j.md:1: {{a}} has no value"),
        ("- Press \"{{secret.api-key}}\"", "set the environment variable SUREFOOT_SECRET_API_KEY"),
        ("---\nfixtures: { a: '{{a}}' }\n---\n- Reload", "`a` uses `a`, which never gets a value"),
        ("- Upload \"absent.csv\" to \"a\"", "there is no file \"absent.csv\""),
        ("- Do \"absent.md\"", "j.md:1: absent.md cannot be read"),
        ("## Always\n- Reload", "only expectations belong under Always"),
        ("## Recovery\n- Reload", "a recovery needs a condition"),
        ("- Run \"absent.sh -v\"", "there is no script \"absent.sh\""),
        ("- Run \"a.sh | tee\"", "a script is not run by a shell"),
        ("- Run \"{{unique}}.sh\"", "a script's name may not hold a variable"),
        ("## Always\n- As \"b\", evaluate `1`", "only expectations belong under Always"),
        ("# Empty", "j.md: has no steps"),
    ] {
        let found = mistakes(text);
        assert!(found.len() == 1 && found[0].contains(expected), "{text}: {found:?}");
    }
}
