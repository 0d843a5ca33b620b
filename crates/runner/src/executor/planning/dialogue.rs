//! The turns of one task: a proposal, its outcome, and what changed on the page.

use surefoot_evidence::bundle::Decision;
use surefoot_journey::Goal;
use surefoot_planner::proposal::{GiveUp, Look, Proposal};
use surefoot_planner::view::{Ask, Viewer, quoted};
use surefoot_planner::{Call, Conversation, Ending, Limits, Planner, Reply, Task, Turn};
use surefoot_protocol::SemanticId;

use super::values::Values;
use crate::executor::Run;
use crate::executor::halt::{Halt, Outcome, require};
use crate::executor::steps::Place;
use crate::executor::viewing::Reader;
use crate::planning::Stop;
use crate::{Limit, Recovery};

pub(super) struct Dialogue<'a> {
    pub task: Task,
    pub goal: &'a Goal,
    pub place: Place<'a>,
    /// What the model is asked to do.
    pub brief: String,
    pub values: Values,
    pub reader: Reader,
    pub planner: &'a Planner,
    pub limits: Limits,
    /// None when the next call has to open one.
    pub conversation: Option<Conversation>,
    /// The latest answers, which a new conversation starts from.
    pub latest: String,
    /// How many steps it has tried.
    pub tried: u32,
    refusals: Vec<String>,
    /// The latest calls, if they left the page as it was.
    fruitless: Vec<Call>,
    pictures: Vec<Vec<u8>>,
}

/// What came of one proposal. A refusal is [`Halt::Unmet`].
pub(super) enum Answer {
    Done,
    Told(String),
    /// The model has to see the page before it goes on.
    Paused(String),
}

impl<'a> Dialogue<'a> {
    pub fn new(
        task: Task,
        goal: &'a Goal,
        place: &Place<'a>,
        brief: String,
        values: Values,
        planner: &'a Planner,
    ) -> Self {
        let place = Place { journey: place.journey, label: place.label.clone(), upcoming: place.upcoming.clone() };
        let (limits, mut reader) = (planner.limits, Reader::default());
        reader.viewer = Viewer::new(limits.page_tokens as usize);
        let (conversation, latest, tried, refusals, fruitless, pictures) = Default::default();
        Self {
            task,
            goal,
            place,
            brief,
            values,
            reader,
            planner,
            limits,
            conversation,
            latest,
            tried,
            refusals,
            fruitless,
            pictures,
        }
    }

    pub fn element(&self, id: Option<u32>) -> Outcome<SemanticId> {
        let id = id.ok_or_else(|| Halt::Unmet("it needs the id of an element".into()))?;
        self.reader.viewer.element(id).ok_or_else(|| Halt::Unmet(format!("no view has shown #{id}")))
    }

    pub fn next_place(&mut self) -> Place<'a> {
        self.tried += 1;
        let Place { journey, label, upcoming } = &self.place;
        Place { journey, label: format!("{label}.{}", self.tried), upcoming: upcoming.clone() }
    }
}

impl<'a> Run<'a> {
    /// Goes on until `handle` says that the task is done, or a limit is reached.
    pub(super) async fn converse(
        &mut self,
        dialogue: &mut Dialogue<'a>,
        mut handle: impl AsyncFnMut(&mut Self, &mut Dialogue<'a>, Proposal) -> Outcome<Answer>,
    ) -> Outcome {
        let outcome = loop {
            match self.take_turn(dialogue, &mut handle).await {
                Ok(false) => {}
                ended => break ended.map(drop),
            }
        };
        let limit = dialogue.limits.step_refusals as usize;
        for trigger in std::mem::take(&mut dialogue.refusals) {
            let (rule, strategy, recovered) = ("invalid_planner_action", "feed_back", outcome.is_ok());
            let limit = Limit::Times(limit);
            self.recorder.recovery(Recovery { step: String::new(), rule, trigger, strategy, limit, recovered });
        }
        outcome
    }

    /// True if the task is done.
    async fn take_turn(
        &mut self,
        dialogue: &mut Dialogue<'a>,
        handle: &mut impl AsyncFnMut(&mut Self, &mut Dialogue<'a>, Proposal) -> Outcome<Answer>,
    ) -> Outcome<bool> {
        let reply = self.consult(dialogue).await?;
        let (mut answers, mut paused, action) = (Vec::new(), false, self.session.action());
        let calls: Vec<_> = reply.calls.iter().map(|call| Call::new(&call.tool, call.arguments.clone())).collect();
        if let Some(fault) = self.fault_in(&reply)? {
            answers.push(self.feed_back(dialogue, fault.into())?);
        }
        for call in &calls {
            let outcome = match Proposal::read(call, dialogue.task).map_err(Halt::Unmet) {
                _ if paused => Ok(Answer::Paused("not tried".into())),
                _ if calls == dialogue.fruitless => {
                    Err(Halt::Unmet("you have just tried that; try another way".into()))
                }
                Ok(Proposal::Expect(_)) if self.session.action() != action => {
                    Ok(Answer::Paused("not tried: see the result of your steps first".into()))
                }
                Ok(Proposal::Look(look)) => self.look_further(dialogue, look).await,
                Ok(Proposal::GiveUp(why)) => return self.give_up(dialogue, &why).map(|()| false),
                Ok(proposal) => handle(self, dialogue, proposal).await,
                Err(refusal) => Err(refusal),
            };
            paused = !matches!(outcome, Ok(Answer::Told(_)));
            answers.push(match outcome {
                Ok(Answer::Done) => return Ok(true),
                Ok(Answer::Told(text) | Answer::Paused(text)) => text,
                Err(Halt::Unmet(reason)) => self.feed_back(dialogue, reason)?,
                Err(halt) => return Err(halt),
            });
        }
        let is_same = self.tell_changes(dialogue, reply, answers).await?;
        dialogue.fruitless = if is_same { calls } else { Vec::new() };
        Ok(false)
    }

    /// What keeps a reply from holding any proposal.
    fn fault_in(&mut self, reply: &Reply) -> Outcome<Option<&'static str>> {
        Ok(match &reply.ending {
            Ending::Declined(reason) => {
                self.plans.report().declined += 1;
                return Err(self.stop_planning(Stop::Declined, format!("the model declined: {}", quoted(reason, 300))));
            }
            Ending::CutOff => Some("the reply was cut off at its limit; think less, and call one tool"),
            Ending::Complete => reply.calls.is_empty().then_some("only a call of a tool does anything"),
        })
    }

    /// Adds the turn to the conversation, with the changes to the page. True if there were none.
    async fn tell_changes(&mut self, dialogue: &mut Dialogue<'a>, reply: Reply, answers: Vec<String>) -> Outcome<bool> {
        let mut answers: Vec<_> = answers.iter().map(|answer| self.recorder.redactor.redact(answer)).collect();
        dialogue.latest = answers.join("\n");
        let state = self.page_news(&mut dialogue.reader).await?;
        let view = dialogue.reader.viewer.changes(&state, &dialogue.values.shown(&dialogue.goal.text));
        answers.last_mut().into_iter().for_each(|last| last.extend(["\n", &view.text]));
        let turn = Turn { reply, answers, images: std::mem::take(&mut dialogue.pictures) };
        if let Some(conversation) = &mut dialogue.conversation {
            conversation.push(turn, &view.text);
        }
        Ok(view.text.lines().count() <= 1)
    }

    /// The words that go back to the model, unless it has had all its tries.
    fn feed_back(&mut self, dialogue: &mut Dialogue<'a>, reason: String) -> Outcome<String> {
        self.plans.report().refused += 1;
        self.decide(Decision::new("refused", &reason));
        dialogue.refusals.push(reason.clone());
        match dialogue.refusals.len() {
            count if count <= dialogue.limits.step_refusals as usize => Ok(format!("refused: {reason}")),
            count => Err(self.stop_planning(
                Stop::Refusals,
                format!("{count} of the planner's proposals were refused, the last so: {reason}"),
            )),
        }
    }

    async fn look_further(&mut self, dialogue: &mut Dialogue<'a>, look: Look) -> Outcome<Answer> {
        if let Some(reason) = super::sentences::given(&look.picture) {
            let element = look.id.map(|id| dialogue.element(Some(id))).transpose()?;
            let run = self.plans.report().spent;
            require(dialogue.limits.allows_crop(&self.plans.spent, &run), || "no more pictures are allowed".into())?;
            let crop = self.crop(element, reason, &mut dialogue.reader.viewer).await?;
            self.plans.spent.crops += 1;
            self.plans.report().spent.crops += 1;
            dialogue.pictures.push(crop.png);
            return Ok(Answer::Told(crop.caption));
        }
        let state = self.page_state().await?;
        let ask = Ask { find: look.find.map(|words| dialogue.values.shown(&words)), group: look.id, page: look.page };
        dialogue.reader.viewer.ask(&state, &ask).map(|view| Answer::Told(view.text)).map_err(Halt::Unmet)
    }

    /// Ambiguity, and nothing else, hands the task to the stronger model.
    fn give_up(&mut self, dialogue: &mut Dialogue<'a>, GiveUp { reason, ambiguous }: &GiveUp) -> Outcome {
        let Some(stronger) = dialogue.planner.stronger.as_deref().filter(|_| *ambiguous) else {
            let problem = self.trouble.latest_problem().map(|problem| format!(". Before that: {problem}"));
            let reason = format!("the planner gave up: {}{}", quoted(reason, 300), problem.unwrap_or_default());
            return Err(self.stop_planning(Stop::GaveUp, reason));
        };
        self.decide(Decision::new("escalated", format!("to {}: {}", stronger.name, quoted(reason, 300))));
        self.plans.report().escalations += 1;
        (dialogue.planner, dialogue.conversation, dialogue.fruitless) = (stronger, None, Vec::new());
        Ok(())
    }

    /// A planner that falls short says nothing about the app, so the run is inconclusive.
    pub(super) fn stop_planning(&mut self, why: Stop, reason: String) -> Halt {
        self.plans.report().stopped.get_or_insert(why);
        Halt::Unknown(reason)
    }
}
