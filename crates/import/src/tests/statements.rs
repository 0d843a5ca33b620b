//! Statements, and the steps that they become.

use super::{files, in_a_test};

/// Each case is statements, a line of `=>`, and steps. A step that ends in `…` need only start so.
const CASES: &str = include_str!("statements.txt");

#[test]
fn statements_become_steps() {
    let mut wrong = Vec::new();
    for case in CASES.split("\n\n") {
        let (statements, expected) = case.split_once("\n=>\n").unwrap();
        let text = files(&in_a_test(statements)).remove(0).text;
        let steps = text.lines().skip_while(|line| !line.starts_with("1. "));
        let steps: Vec<_> =
            steps.map(|line| line.trim_start_matches(char::is_numeric).trim_start_matches(['.', ' '])).collect();
        let fits = |(step, expected): (&&str, &str)| {
            expected.strip_suffix('…').map_or(*step == expected, |start| step.starts_with(start))
        };
        if steps.len() != expected.lines().count() || !steps.iter().zip(expected.lines()).all(fits) {
            wrong.push(format!("{statements}\n=>\n{}", steps.join("\n")));
        }
    }
    assert!(wrong.is_empty(), "these came out otherwise:\n\n{}", wrong.join("\n\n"));
}
