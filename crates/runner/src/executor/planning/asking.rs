//! One call to a model, inside the limits on context, tokens and cost.

use std::time::{Duration, Instant};

use serde_json::json;
use surefoot_evidence::bundle::{Decision, What};
use surefoot_planner::{Conversation, Pinned, Reply, Request};

use super::dialogue::Dialogue;
use crate::evidence::shortened;
use crate::executor::Run;
use crate::executor::halt::Outcome;
use crate::planning::Stop;

/// How soon Ctrl-C is noticed while a model thinks.
const SLICE: Duration = Duration::from_millis(100);

impl<'a> Run<'a> {
    pub(super) async fn consult(&mut self, dialogue: &mut Dialogue<'a>) -> Outcome<Reply> {
        self.note_planner(dialogue);
        if let Some(reason) = dialogue.conversation.as_ref().and_then(Conversation::overflow) {
            self.decide(Decision::new("compacted", format!("the context, because of its {reason}")));
            self.plans.report().compactions += 1;
            dialogue.conversation = None;
        }
        let mut conversation = match dialogue.conversation.take() {
            Some(conversation) => conversation,
            None => self.open_conversation(dialogue).await?,
        };
        let (planner, run) = (dialogue.planner, self.plans.report().spent);
        let room = dialogue.limits.room(conversation.tokens(), planner.prices, &self.plans.spent, &run);
        conversation.request.max_output_tokens =
            room.map_err(|limit| self.stop_planning(Stop::Limit, format!("the planner's budget is spent: {limit}")))?;

        if planner.prices.is_none() {
            self.session.gate().admit_unpriced(&planner.name)?;
        }
        let began = Instant::now();
        let mut replying = planner.model.reply(&conversation.request);
        let reply = loop {
            self.check_interruption()?;
            self.session.gate().check()?;
            if let Ok(reply) = tokio::time::timeout(SLICE, &mut replying).await {
                break reply;
            }
        };
        drop(replying);
        self.plans.report().model_ms += began.elapsed().as_millis() as u64;
        let reply = reply.map_err(|failure| {
            self.stop_planning(Stop::Provider, format!("the planner \"{}\" {failure}", planner.name))
        })?;

        let usage = conversation.usage(&reply);
        self.plans.spent.add(usage, planner.prices);
        let report = self.plans.report();
        report.spent.add(usage, planner.prices);
        report.largest_context = report.largest_context.max(usage.input);
        let calls: Vec<_> = reply.calls.iter().map(|call| format!("{} {}", call.tool, call.arguments)).collect();
        let summary = if calls.is_empty() { "no call of a tool".into() } else { calls.join("; ") };
        let Request { opening, turns, .. } = &conversation.request;
        let told = turns.last().map_or_else(|| opening.clone(), |turn| turn.answers.join("\n"));
        let detail = json!({ "model": planner.model.name(), "told": told, "said": shortened(&reply.text, 2000) });
        self.decide(Decision::new("proposed", summary).with_detail(&detail).with_tokens(usage.input, usage.output));
        self.session.gate().spend(planner.prices.map_or(0.0, |prices| prices.of(usage)))?;
        dialogue.conversation = Some(conversation);
        Ok(reply)
    }

    async fn open_conversation(&mut self, dialogue: &mut Dialogue<'a>) -> Outcome<Conversation> {
        let redact = |text: &str| self.recorder.redactor.redact(text);
        let pinned = Pinned {
            journey: redact(&self.journey.title),
            actor: self.journey.settings.actor.as_deref().map(redact),
            notes: redact(&dialogue.place.journey.context),
            variables: dialogue.values.known.clone(),
            invariants: self.guards.invariants().iter().map(|(_, step)| redact(&step.text)).collect(),
        };
        let task = format!("Step {}. {}", dialogue.place.label, redact(&dialogue.brief));
        let mut state = self.page_news(&mut dialogue.reader).await?;
        state.checkpoint = self.current_checkpoint();
        let page = dialogue.reader.viewer.whole(&state, &dialogue.values.shown(&dialogue.goal.text)).text;
        let open = |now: &str| Conversation::open(dialogue.task, dialogue.limits, &pinned, &self.plans.history, now);
        let opened = match dialogue.latest.as_str() {
            "" => open(&format!("{task}\n{page}")),
            latest => open(&format!("{task}\nThe answer to your last call:\n{latest}\n{page}"))
                .or_else(|_| open(&format!("{task}\n{page}"))),
        };
        opened.map_err(|reason| self.stop_planning(Stop::Limit, reason))
    }

    fn note_planner(&mut self, dialogue: &Dialogue) {
        let report = self.plans.report();
        if report.planner.is_empty() {
            report.planner.clone_from(&dialogue.planner.name);
        }
        let (model, prompt) = (dialogue.planner.model.name().to_owned(), dialogue.task.prompt_version());
        for (name, list, version) in [("model", &mut report.models, model), ("prompt", &mut report.prompts, prompt)] {
            if !list.contains(&version) {
                list.push(version.clone());
                let name = format!("{name} {}", list.len());
                self.recorder.journal.add_to_step(What::Version { name, version });
            }
        }
    }
}
