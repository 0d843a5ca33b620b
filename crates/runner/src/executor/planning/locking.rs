//! The end of a run: what was planned goes into the report and, on a pass, into lock files.

use surefoot_journey::{Goal, Journey, load_goals, lock};

use crate::executor::Run;
use crate::planning::{Locks, goal_id};
use crate::{Report, Tokens, Verdict};

impl Run<'_> {
    pub(in crate::executor) fn finish_planning(&mut self, report: &mut Report) {
        // Chaos may have led the planner a way round that no plain run takes.
        let locks = report.verdict == Verdict::Pass && self.options.chaos.is_none();
        if locks && self.options.planning.locks == Locks::Kept {
            self.write_locks();
        }
        report.planning = self.plans.report.take();
        if let Some(planning) = &report.planning {
            report.tokens = Tokens { input: planning.spent.tokens.input, output: planning.spent.tokens.output };
        }
    }

    fn write_locks(&mut self) {
        let planning = &self.options.planning;
        let mut journeys: Vec<&Journey> = Vec::new();
        for (journey, goal, steps) in &self.plans.solved {
            planning.lock(goal_id(journey, goal), steps.iter().copied().cloned().collect());
            journeys.retain(|other| other.path != journey.path);
            journeys.push(journey);
        }
        for journey in journeys {
            // This run may have had only a part of the journey, and another may have locked more since it began.
            let whole = load_goals(&journey.path, &|_| true);
            let journey = whole.as_ref().unwrap_or(journey);
            let sentences = |goal: &Goal| planning.locked(journey, goal).into_iter().map(|step| step.text).collect();
            match lock::write(journey, sentences) {
                Ok(file) => self.plans.report().locks_written.push(file),
                Err(error) => {
                    self.recorder.warn(&format!("could not write {}: {error}", lock::path(&journey.path).display()))
                }
            }
        }
    }
}
