//! The page's side of the lock step: one message in, all the work that it allows, then `Idle`.

use std::os::unix::net::UnixStream;

use surefoot_bindings::{Chain, Cx, Value, Work};
use surefoot_protocol::{Activity, Command, FromPage, Micros, ToPage};

use crate::browser::Browser;
use crate::mutations::Mutations;

/// After this many tasks a turn ends even if more are ready, so that the runner can judge a page that is never idle.
const MAX_TASKS_PER_TURN: usize = 5000;
/// Or once tasks have run the clock this far past the turn's end, so that a busy page does not starve the network.
const MAX_OVERRUN: Micros = 16_000;

/// An engine that has started but knows nothing of any run, so that a zygote can fork it.
pub struct Page {
    cx: Cx,
    browser: Browser,
    /// The latest action that the runner has named.
    action: u32,
    /// The DOM's generation when a frame was last asked for.
    rendered: u64,
    tasks_run: u64,
    mutations: Mutations,
}

impl Page {
    /// Starts the engine on this thread, which needs [`crate::STACK_BYTES`] of stack. It opens no file afterwards.
    pub fn new() -> Page {
        let cx = Cx::start(surefoot_web::sources(), surefoot_web::register).expect("the engine's own JavaScript loads");
        Page { browser: Browser(cx.clone()), cx, action: 0, rendered: 0, tasks_run: 0, mutations: Mutations::default() }
    }

    /// As [`Page::new`], having also done the work that every run would repeat.
    pub fn warm() -> Page {
        let page = Page::new();
        page.cx.compile_builtins().expect("the engine's own JavaScript compiles");
        page.cx.compile_elsewhere();
        surefoot_style::warm_up();
        page
    }

    /// Serves one run, until the channel closes.
    pub fn serve(mut self, channel: UnixStream) {
        self.cx.connect(channel);
        while let Some(message) = self.cx.receive() {
            // A picture leaves the page as it is, so that one can be taken between any two turns of a replay.
            if let ToPage::Command { command: command @ Command::Paint(_), .. } = &message {
                self.cx.send(FromPage::Reply(self.browser.perform(command)));
                self.cx.send(FromPage::Idle(self.activity(self.browser.is_loading())));
                continue;
            }
            self.cx.schedule().begin_turn();
            let until = self.handle(message);
            self.mutations.report(&self.cx);
            self.run_until(until);
            // A parser that met the limit has left part of its document out.
            let room = self.cx.dom().ensure_room();
            room.unwrap_or_else(|error| self.cx.fatal(&error.message));
            let loading = self.browser.is_loading();
            self.cx.collect_if_due(loading);
            self.cx.send(FromPage::Idle(self.activity(loading)));
        }
    }

    /// Returns the time up to which work may run.
    fn handle(&mut self, message: ToPage) -> Micros {
        match message {
            ToPage::Start(setup) => {
                self.cx.configure(setup).unwrap_or_else(|reason| self.cx.fatal(&reason));
                self.browser.start();
            }
            ToPage::Command { action, command } => {
                self.action = action;
                self.cx.schedule().chain = Chain::of_action(action);
                let reply = self.browser.perform(&command);
                self.cx.send(FromPage::Reply(reply));
            }
            ToPage::Net { id, event, wall_floor_ms } => {
                if let Some(floor) = wall_floor_ms {
                    self.cx.schedule().raise_date(floor);
                }
                surefoot_web::deliver(&self.cx, id, event, self.action);
                self.tasks_run += 1;
            }
            ToPage::Advance { until } => return until,
            ToPage::Answer(_) => self.cx.fatal("the runner answered a call that was not made"),
        }
        self.request_frame_if_changed();
        self.cx.now()
    }

    fn run_until(&mut self, until: Micros) {
        let limit = until.max(self.cx.now()).saturating_add(MAX_OVERRUN);
        for _ in 0..MAX_TASKS_PER_TURN {
            if self.cx.now() > limit {
                return;
            }
            let Some(work) = self.cx.schedule().take(until) else { return };
            match work {
                Work::Call { callback, realm } => {
                    let Some(cx) = self.cx.in_realm(realm) else { continue };
                    cx.run_task(|| Ok(cx.realm.call(&callback, &Value::UNDEFINED, &[])?));
                    self.request_frame_if_changed();
                }
                Work::Frame => {
                    self.browser.run_frame();
                    self.rendered = self.cx.dom().generation();
                }
            }
            self.mutations.report(&self.cx);
            self.tasks_run += 1;
        }
    }

    fn request_frame_if_changed(&mut self) {
        let generation = self.cx.dom().generation();
        if std::mem::replace(&mut self.rendered, generation) != generation {
            self.cx.schedule().request_frame();
        }
    }

    fn activity(&self, loading: bool) -> Activity {
        let schedule = self.cx.schedule();
        Activity {
            now: schedule.now(),
            next_due: schedule.next_due(),
            next_caused: schedule.next_caused_by(self.action),
            // Any task may scroll, or change the address, without touching the tree.
            generation: self.cx.dom().generation() + self.tasks_run,
            loading,
        }
    }
}

impl Default for Page {
    fn default() -> Page {
        Page::new()
    }
}
