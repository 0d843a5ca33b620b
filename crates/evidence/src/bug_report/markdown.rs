//! The report for a person. What a page or a journey wrote is set as code, where it cannot link, load or mention.

use super::BugReport;
use crate::printable;

/// Of a longer run, the last steps are listed.
const MAX_STEPS: usize = 100;

impl BugReport {
    pub fn to_markdown(&self) -> String {
        format!("# {}\n\n{}", code(&self.title), self.markdown_body())
    }

    /// All but the title, for a tracker that has a field for that.
    pub fn markdown_body(&self) -> String {
        let origin = &self.journey;
        let place = origin.line.map_or(origin.file.clone(), |line| format!("{}:{line}", origin.file));
        let versions: Vec<_> = self.versions.iter().map(|(name, version)| format!("{name} {version}")).collect();
        let facts = [
            ("Verdict", self.verdict.to_string()),
            ("Journey", place),
            ("App", origin.base_url.clone()),
            ("Started", origin.started.clone()),
            ("Seed", origin.seed.to_string()),
            ("Versions", versions.join(", ")),
            ("Signature", self.signature.clone()),
        ];
        let facts = facts.iter().filter(|(_, fact)| !fact.is_empty());
        let facts: String = facts.map(|(name, fact)| format!("- {name}: {}\n", code(fact))).collect();
        let left_out = self.steps.len().saturating_sub(MAX_STEPS);
        let steps = self.steps[left_out..].iter().map(|step| {
            let outcome = if step.outcome == "done" { String::new() } else { format!("  ({})", step.outcome) };
            format!("{}{}. {}{outcome}", "  ".repeat(step.label.matches('.').count()), step.label, step.text)
        });
        let steps: Vec<_> =
            (left_out > 0).then(|| format!("({left_out} earlier steps)")).into_iter().chain(steps).collect();
        let evidence: String =
            self.evidence.iter().map(|it| format!("- {}: {}\n", code(&it.file), plain(&it.holds))).collect();
        let sections = [
            ("Steps", block(&steps.join("\n"))),
            ("Expected", block(&self.expected)),
            ("Actual", block(&self.actual)),
            ("Why", block(&self.explanation.join("\n"))),
            ("Evidence", evidence),
        ];
        sections.iter().fold(facts, |text, (heading, body)| format!("{text}\n## {heading}\n\n{body}"))
    }
}

/// More backticks than any run of them in `text`.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|character| character != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn code(text: &str) -> String {
    let (fence, line) = (fence(text, 1), printable(text).replace('\n', " "));
    if line.contains('`') { format!("{fence} {line} {fence}") } else { format!("`{line}`") }
}

fn block(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}text\n{}\n{fence}\n", printable(text))
}

fn plain(text: &str) -> String {
    text.replace(|character: char| !character.is_alphanumeric() && !",'".contains(character), " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_code() {
        assert_eq!(code("a `` @b\n# c"), "``` a `` @b # c ```");
        assert_eq!(block("```\n<img>"), "````text\n```\n<img>\n````\n");
    }
}
