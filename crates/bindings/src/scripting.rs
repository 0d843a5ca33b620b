//! Entering and leaving page code: <https://html.spec.whatwg.org/multipage/webappapis.html#calling-scripts>

use std::cell::{Cell, RefCell};

use surefoot_script::{Value, run_job};

use crate::{Api, Cx, Error, Rest, Result};

/// In one task: about a thousand million branches and calls, and this many microtasks.
const MAX_INTERRUPTS: u32 = 100_000;
const MAX_MICROTASKS: u32 = 5_000_000;

#[derive(Default)]
pub(crate) struct Scripting {
    /// For each piece of page code on the stack, an object of its realm.
    entries: RefCell<Vec<Value>>,
    interrupts: Cell<u32>,
    microtasks: Cell<u32>,
    /// Counts tasks, so that two moments can be told to be in the same one.
    task: Cell<u32>,
}

impl Scripting {
    /// Whether the running task has used up its share.
    pub fn interrupted(&self) -> bool {
        self.interrupts.set(self.interrupts.get() + 1);
        self.interrupts.get() > MAX_INTERRUPTS
    }
}

impl Cx {
    /// Runs one task, reports what it throws, and runs the microtasks that it leaves.
    pub fn run_task<T>(&self, task: impl FnOnce() -> Result<T>) -> Option<T> {
        let scripting = &self.engine.scripting;
        scripting.interrupts.set(0);
        scripting.microtasks.set(0);
        scripting.task.set(scripting.task.get().wrapping_add(1));
        let result = task().map_err(|error| self.report(error)).ok();
        self.checkpoint();
        result
    }

    /// Runs page code. Microtasks run afterwards if no other page code is on the stack.
    pub fn enter<T>(&self, entry: Value, code: impl FnOnce() -> Result<T>) -> Option<T> {
        let entries = &self.engine.scripting.entries;
        entries.borrow_mut().push(entry);
        let result = code().map_err(|error| self.report(error)).ok();
        entries.borrow_mut().pop();
        self.checkpoint();
        result
    }

    /// <https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint>
    fn checkpoint(&self) {
        let Scripting { entries, microtasks, .. } = &self.engine.scripting;
        if !entries.borrow().is_empty() {
            return;
        }
        while let Some((realm, outcome)) = run_job(|realm| entries.borrow_mut().push(realm.global())) {
            if let Err(thrown) = outcome {
                Cx::of(&realm).report(thrown.into());
            }
            entries.borrow_mut().pop();
            microtasks.set(microtasks.get() + 1);
            if microtasks.get() > MAX_MICROTASKS {
                self.fatal("a script did not end: its microtasks keep queueing more");
            }
        }
    }

    /// <https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception>
    pub fn report(&self, error: Error) {
        // This fails only when the stack is full, and then the caller is about to throw too.
        let _ = self.call_module("core/errors.js", "reportException", &[error.into_value(self)]);
    }
}

pub(crate) fn register(api: &mut Api) {
    api.function("invoke", |cx: &Cx, callback: Value, this: Value, Rest(arguments): Rest<Value>| {
        cx.enter(callback.clone(), || Ok(cx.realm.call(&callback, &this, &arguments)?)).unwrap_or_default()
    })
    .function("runScript", |cx: &Cx, source: String, name: String| {
        cx.enter(cx.realm.global(), || cx.run_script(source, name)).unwrap_or_default()
    })
    .function("evaluate", |cx: &Cx, source: String, name: String| cx.run_script(source, name))
    .function("entryObject", |cx: &Cx| cx.engine.scripting.entries.borrow().last().cloned())
    .function("taskNumber", |cx: &Cx| cx.engine.scripting.task.get());
}
