//! The run so far, in bounded space: the latest steps in full, and chapters for the rest. No model writes them.

use std::collections::VecDeque;

use crate::shortened;

const MAX_RECENT: usize = 10;
const MAX_CHAPTERS: usize = 6;
const STEPS_IN_A_CHAPTER: u32 = 25;
const MAX_STEP_CHARACTERS: usize = 160;

#[derive(Debug, Default)]
pub struct History {
    chapters: Vec<Chapter>,
    recent: VecDeque<Taken>,
}

#[derive(Debug, Clone)]
pub struct Taken {
    pub label: String,
    pub text: String,
    pub checkpoint: Option<String>,
    pub is_check: bool,
    pub held: bool,
}

#[derive(Debug)]
struct Chapter {
    first: String,
    last: Taken,
    /// The checkpoint in which it began.
    opening: Option<String>,
    steps: u32,
    checks: u32,
    missed: u32,
}

impl History {
    pub fn push(&mut self, step: Taken) {
        self.recent.push_back(Taken { text: shortened(&step.text, MAX_STEP_CHARACTERS), ..step });
        let Some(oldest) = (self.recent.len() > MAX_RECENT).then(|| self.recent.pop_front()).flatten() else { return };
        let next = Chapter::of(oldest);
        match self.chapters.last_mut() {
            Some(open) if open.steps < STEPS_IN_A_CHAPTER && open.last.checkpoint == next.opening => open.absorb(next),
            _ => self.chapters.push(next),
        }
        if self.chapters.len() > MAX_CHAPTERS {
            let second = self.chapters.remove(1);
            self.chapters[0].absorb(second);
        }
    }

    /// Oldest first.
    pub fn lines(&self) -> Vec<String> {
        let step = |Taken { label, text, held, .. }: &Taken| {
            format!("{label}. {text}{}", if *held { "" } else { " (did not work)" })
        };
        self.chapters.iter().map(Chapter::summary).chain(self.recent.iter().map(step)).collect()
    }
}

impl Chapter {
    fn of(step: Taken) -> Self {
        let (checks, missed) = ((step.is_check && step.held).into(), (!step.held).into());
        Self { first: step.label.clone(), opening: step.checkpoint.clone(), steps: 1, checks, missed, last: step }
    }

    fn absorb(&mut self, next: Chapter) {
        self.steps += next.steps;
        self.checks += next.checks;
        self.missed += next.missed;
        self.last = next.last;
    }

    fn summary(&self) -> String {
        let Self { first, last, steps, checks, missed, .. } = self;
        let mut names: Vec<_> = [&self.opening, &last.checkpoint].into_iter().flatten().collect();
        names.dedup();
        let names: Vec<_> = names.into_iter().map(|name| shortened(name, 40)).collect();
        let title = if names.is_empty() { String::new() } else { format!(" ({})", names.join(" to ")) };
        let missed = if *missed > 0 { format!(", {missed} did not work") } else { String::new() };
        let ending = shortened(&last.text, 80);
        format!("{first} to {}{title}: {steps} steps, {checks} checks held{missed}; the last: {ending}", last.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_takes_bounded_space_and_loses_no_step() {
        let mut history = History::default();
        for number in 1..=5000 {
            let (label, checkpoint) = (number.to_string(), Some(format!("Part {}", number / 70)));
            history.push(Taken { label, text: "x".repeat(999), checkpoint, is_check: number % 2 == 0, held: true });
            assert!(history.lines().concat().len() < 3000);
        }
        assert_eq!(history.chapters.iter().map(|chapter| chapter.steps).sum::<u32>(), 4990);
        let lines = history.lines();
        assert!(lines[0].starts_with("1 to ") && lines[0].contains("(Part 0 to Part "), "{lines:?}");
        assert!(lines.last().unwrap().starts_with("5000. x"));
    }
}
