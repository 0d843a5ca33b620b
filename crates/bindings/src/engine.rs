//! The state that all realms of a page process share, and the handle through which natives reach it.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};

use jiff::tz::TimeZone;
use rustc_hash::FxHashMap;
use surefoot_dom::Dom;
use surefoot_protocol::{Cause, Micros, Setup};
use surefoot_script::{Limits, Realm, Value};

use crate::builtins::Builtins;
use crate::channel::Channel;
use crate::realms::Realms;
use crate::scripting::Scripting;
use crate::wrapper::Prototypes;
use crate::{Api, Result, Schedule};

pub(crate) const HEAP_BYTES: usize = 1 << 30;
/// Allows about as many nested calls as V8 does.
const SCRIPT_STACK_BYTES: usize = 12 << 20;

pub(crate) struct Engine {
    pub api: OnceCell<Api>,
    pub builtins: Builtins,
    pub channel: Channel,
    pub dom: RefCell<Dom>,
    pub prototypes: Prototypes,
    pub realms: Realms,
    pub schedule: RefCell<Schedule>,
    pub scripting: Scripting,
    pub setup: OnceCell<(Setup, TimeZone)>,
    states: RefCell<FxHashMap<TypeId, &'static dyn Any>>,
}

thread_local! {
    static ENGINE: Cell<Option<&'static Engine>> = const { Cell::new(None) };
}

/// The engine, seen from one realm.
#[derive(Clone)]
pub struct Cx {
    pub realm: Realm,
    pub(crate) engine: &'static Engine,
}

impl Cx {
    /// Starts this thread's engine on the engine's own JavaScript, and returns the agent realm, in which no page runs.
    pub fn start(sources: Vec<(String, String)>, register: impl FnOnce(&mut Api)) -> Result<Cx> {
        let engine: &'static Engine = Box::leak(Box::new(Engine {
            api: OnceCell::new(),
            builtins: Builtins::new(sources),
            channel: Channel::default(),
            dom: RefCell::new(Dom::new()),
            prototypes: Prototypes::default(),
            realms: Realms::default(),
            schedule: RefCell::default(),
            scripting: Scripting::default(),
            setup: OnceCell::new(),
            states: RefCell::default(),
        }));
        ENGINE.set(Some(engine));
        surefoot_script::start(engine, &Limits { heap_bytes: HEAP_BYTES, stack_bytes: SCRIPT_STACK_BYTES });
        engine.api.get_or_init(|| {
            let mut api = Api::default();
            crate::compiling::register(&mut api);
            crate::sources::register(&mut api);
            crate::realms::register(&mut api);
            crate::scripting::register(&mut api);
            register(&mut api);
            api
        });
        for tag in engine.builtins.manifest.behaviors.keys() {
            engine.dom.borrow_mut().watch_tag(tag);
        }
        engine.realms.create(Value::UNDEFINED).map(|(cx, _)| cx)
    }

    #[inline]
    pub(crate) fn of(realm: &Realm) -> Cx {
        Cx { realm: realm.clone(), engine: ENGINE.get().expect("the engine has started") }
    }

    /// Fixes the run's settings. Nothing before this may depend on them, so that a started engine can be forked.
    pub fn configure(&self, setup: Setup) -> std::result::Result<(), String> {
        let zone = TimeZone::get(&setup.timezone).map_err(|_| format!("unknown time zone {:?}", setup.timezone))?;
        self.schedule().set_epoch(setup.epoch_ms);
        self.engine.setup.set((setup, zone)).map_err(|_| "the page was started twice".into())
    }

    pub fn setup(&self) -> &'static Setup {
        &self.engine.setup.get().expect("no page code runs before the first message").0
    }

    #[inline]
    pub fn dom(&self) -> Ref<'static, Dom> {
        self.engine.dom.borrow()
    }

    #[inline]
    pub fn dom_mut(&self) -> RefMut<'static, Dom> {
        self.engine.dom.borrow_mut()
    }

    /// The process's one value of this type, made on first use.
    pub fn state<T: Default + 'static>(&self) -> RefMut<'static, T> {
        let known = self.engine.states.borrow().get(&TypeId::of::<T>()).copied();
        let state = known.unwrap_or_else(|| {
            let state: &'static dyn Any = Box::leak(Box::<RefCell<T>>::default());
            self.engine.states.borrow_mut().insert(TypeId::of::<T>(), state);
            state
        });
        state.downcast_ref::<RefCell<T>>().expect("keyed by its type").borrow_mut()
    }

    pub fn schedule(&self) -> RefMut<'static, Schedule> {
        self.engine.schedule.borrow_mut()
    }

    pub fn now(&self) -> Micros {
        self.schedule().now()
    }

    /// The cause of the running task.
    pub fn cause(&self) -> Cause {
        self.schedule().chain.cause()
    }

    #[inline]
    pub fn string(&self, text: &str) -> Value {
        self.realm.string(text)
    }
}
