use super::*;
use crate::{Action, Phrase};

fn parsed(sentence: &str) -> Intent {
    parse(sentence, None).unwrap_or_else(|| panic!("no form matches: {sentence}"))
}

fn filled(sentence: &str, block: Option<&str>) -> String {
    match parse(sentence, block) {
        Some(Intent::Act(Action::Fill { text, .. } | Action::Type { text, .. })) => text,
        other => panic!("{sentence} gave {other:?}"),
    }
}

#[test]
fn every_example_is_a_step() {
    for example in actions::FORMS.iter().map(|form| form.0) {
        assert!(matches!(parsed(example), Intent::Act(_)), "{example}");
    }
    for Form(example, pattern, build) in expectations::FORMS {
        let own = whole(&Reading::new(&example["Expect".len()..], None), &[Form(example, pattern, *build)]);
        assert_eq!(Some(parsed(example)), own.map(Intent::Expect), "{example}");
    }
    for Form(example, ..) in mail::FORMS {
        assert!(matches!(parsed(example), Intent::Mail(_)), "{example}");
    }
    for Form(example, ..) in [OTHER_FORMS, start::FORMS, scripts::FORMS, people::FORMS].into_iter().flatten() {
        assert!(!matches!(parsed(example), Intent::Act(_) | Intent::Expect(_)), "{example}");
    }
}

#[test]
fn spellings_mean_the_same() {
    let groups: &[&[&str]] = &[
        &["Go to \"/a\"", "OPEN '/a'.", "visit “/a”", "Go to /a.", "Go  to `/a`"],
        &["Click the \"Save\" button", "click on the ‘Save’ BUTTON.", "**Click** the button \"Save\" <!-- why -->"],
        &["Expect to see \"x\"", "Verify to see \"x\"", "Check that \"x\" is visible", "Wait until \"x\" is visible"],
        &["Expect \"x\" to be enabled", "Verify that \"x\" is not disabled", "Wait until \"x\" is enabled"],
        &["Expect the URL to contain \"x\"", "Check that the url contains 'x'", "Verify the URL to contain \"x\""],
        &["Fill in \"a\" in the dialog with \"b\"", "Fill \"a\" with \"b\" in the dialog"],
        &["Expect 1 row in the \"T\" table", "Verify the \"T\" table has one row"],
        &["Select \"a\" and \"b\" from \"c\"", "select 'a', 'b' from 'c'"],
        &["Drag \"a\" to \"b\" at 200, 80", "drag \"a\" to \"b\" at 200,80."],
        &["If \"a\" is visible, do \"b.md\"", "When 'a' is visible then do b.md."],
        &[
            "Start from \"a.md\"",
            "START FROM a.md.",
            "Start from “a.md”, kept for 1 hour",
            "start from a.md, kept for 60m",
        ],
        &["Start from the \"B\" checkpoint of \"a.md\"", "start from checkpoint 'B' in a.md kept for an hour."],
        &["Remember the text of \"a\" as total", "REMEMBER THE TEXT OF \"a\" AS {{Total}}."],
        &["Do \"a.journey\"", "Run \"a.journey\""],
        &["Do \"a.md\"", "Run \"a.md\"", "run a.md."],
        &[
            "Do \"a.md\" with user \"ada\" and age \"7\"",
            "do a.md with User = 'ada', age: 7.",
            "Run “a.md”, with the user “ada”, and with the age set to 7",
        ],
        &["Start from \"a.md\" with user \"ada\"", "start from a.md with user 'ada', kept for 1 hour"],
        &["As \"b\", reload", "AS ‘b’: Reload.", "As the \"b\" reload"],
        &[
            "Open the link in the latest email to \"a@b.test\"",
            "Follow the link from the most recent e-mail sent to a@b.test.",
            "click on the link in the last mail to ‘a@b.test’",
        ],
        &["Open the \"Go\" link in the latest email to \"a\"", "Open the link containing 'Go' in the email for 'a'"],
        &["Expect an email to \"a\" containing \"b\"", "Wait for an email to 'a' that contains 'b'."],
        &[
            "Evaluate `f(\"a\")` and expect \"1\"",
            "evaluate the script 'f(\"a\")' in the page, expect the result to be 1.",
        ],
        &["Run \"a.sh\" and remember the output as id", "run the script a.sh, and remember its output as {{ID}}."],
        &["Expect no accessibility problems", "Check that there are no accessibility issues on the page."],
    ];
    for group in groups {
        for sentence in &group[1..] {
            assert_eq!(parsed(sentence), parsed(group[0]), "{sentence}");
        }
    }
}

#[test]
fn targets_read_back_as_written() {
    for phrase in [
        "\"Save\"",
        "the second \"Edit\" menu item in the \"Tools\" menu",
        "the last element `a[href=\"x\"]` in the dialog",
        "the field next to \"Labels\"",
        "\"Edit\" in the second element `.card` containing \"Acme\" in the element `main`",
        "the \"3\" cell in the \"Quantity\" column in the row containing \"Acme\" in the \"Orders\" frame",
    ] {
        let Intent::Act(Action::Click(target)) = parsed(&format!("Click {phrase}")) else { panic!("{phrase}") };
        assert_eq!(Phrase(&target).to_string(), phrase);
    }
}

#[test]
fn quotes_may_hold_quotes() {
    for (written, meant) in [
        (r#""She said "hi" twice""#, r#"She said "hi" twice"#),
        (r#""a \"b\"""#, r#"a "b""#),
        ("'Don't stop'", "Don't stop"),
        ("‘Ada’s’", "Ada’s"),
        (r#""27" monitor""#, r#"27" monitor"#),
        (r#""{"a":"b"}""#, r#"{"a":"b"}"#),
        ("`` `x` ``", "`x`"),
        ("\"Ends here.\".", "Ends here."),
        ("\"\"", ""),
        ("\"**bold** with \"", "**bold** with "),
    ] {
        assert_eq!(filled(&format!("Fill in \"Note\" with {written}"), None), meant);
    }
}

#[test]
fn a_fenced_block_stands_for_a_text() {
    for sentence in ["Fill in \"a\" with", "Fill in \"a\" with:", "Type the following into \"a\":", "Type into \"a\""] {
        assert_eq!(filled(sentence, Some("x\ny")), "x\ny");
    }
}

#[test]
fn goals_are_not_mistaken_for_forms() {
    for sentence in [
        "Click \"Save\" and then \"Close\"",
        "Expect to see \"a\" near \"b\"",
        "Go to the settings page",
        "Wait for the import",
        "Fill in \"a\" with",
        "Expect no request to \"/a\"",
        "As an admin, click \"Save\"",
        "Run the monthly report",
        "Evaluate the offer",
        "Open the latest email",
    ] {
        assert_eq!(parse(sentence, None), None, "{sentence}");
    }
}

#[test]
fn the_nearest_form_is_offered() {
    assert_eq!(nearest_form("Clik the \"Save\" button"), "Click \"name\"");
    assert_eq!(nearest_form("I should see \"Saved\""), nearest_form("Expect to see \"Saved\""));
    assert_eq!(nearest_form("Choose \"Private\""), "Click \"name\"");
    assert_eq!(nearest_form("Fill in \"Email\" whit \"a\""), "Fill in \"name\" with \"text\"");
}
