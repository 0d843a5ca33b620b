//! The engine's answers to what the interpreter asks.

use jiff::Timestamp;
use surefoot_script::{Embedder, ModuleSource, Outcome, Realm, Thrown, Value};

use crate::engine::{Engine, HEAP_BYTES};
use crate::{Cx, FromJs, Result};

const MODULES: &str = "scripting/modules.js";

fn in_realm<T>(realm: &Realm, body: impl FnOnce(&Cx) -> Result<T>) -> Outcome<T> {
    let cx = Cx::of(realm);
    body(&cx).map_err(|error| Thrown(error.into_value(&cx)))
}

impl Embedder for Engine {
    fn unix_micros(&self) -> i64 {
        let mut schedule = self.schedule.borrow_mut();
        (schedule.epoch_ms() * 1000.0) as i64 + schedule.read() as i64
    }

    fn utc_offset_seconds(&self, unix_seconds: i64) -> i32 {
        let instant = Timestamp::from_second(unix_seconds).unwrap_or(if unix_seconds < 0 {
            Timestamp::MIN
        } else {
            Timestamp::MAX
        });
        self.setup.get().map_or(0, |(_, zone)| zone.to_offset(instant).seconds())
    }

    fn interrupt(&self) -> bool {
        if self.scripting.interrupted() {
            self.channel.fatal("a script did not end: one task ran for over a thousand million steps");
        }
        false
    }

    fn out_of_memory(&self) {
        self.channel.fatal(&format!("the page ran out of memory: its scripts hold over {} MiB", HEAP_BYTES >> 20));
    }

    fn promise_rejected(&self, realm: &Realm, promise: Value, reason: Value, handled: bool) {
        // This fails only when the stack is full.
        let _ = Cx::of(realm).call_module("core/errors.js", "trackRejection", &[promise, reason, handled.into()]);
    }

    fn look_up(&self, realm: &Realm, object: &Value, name: Value) -> Outcome {
        let getter = realm.get_keyed(object, Cx::of(realm).named_getter_key())?;
        if getter.is_undefined() { Ok(getter) } else { realm.call(&getter, &Value::UNDEFINED, &[object.clone(), name]) }
    }

    fn assign(&self, realm: &Realm, object: &Value, name: Value, value: Value) -> Outcome<bool> {
        let setter = realm.get_keyed(object, Cx::of(realm).named_setter_key())?;
        if setter.is_undefined() {
            return Ok(false);
        }
        let taken = realm.call(&setter, &Value::UNDEFINED, &[object.clone(), name, value])?;
        in_realm(realm, |cx| bool::from_js(cx, &taken))
    }

    fn resolve_module(&self, realm: &Realm, referrer: &str, specifier: &str) -> Outcome<String> {
        in_realm(realm, |cx| {
            String::from_js(cx, &cx.call_module(MODULES, "nameOf", &[cx.string(referrer), cx.string(specifier)])?)
        })
    }

    fn load_module(&self, realm: &Realm, name: &str) -> Outcome<ModuleSource> {
        in_realm(realm, |cx| {
            let record = cx.call_module(MODULES, "recordOf", &[cx.string(name)])?;
            let number = u32::from_js(cx, &realm.get(&record, c"code")?)?;
            Ok(ModuleSource {
                bytecode: cx.take_module(number).ok_or_else(|| realm.type_error("The module was not compiled."))?,
                meta: vec![("url", realm.get(&record, c"url")?), ("resolve", realm.get(&record, c"resolve")?)],
            })
        })
    }

    fn import(&self, realm: &Realm, referrer: &str, specifier: &str, token: Value) {
        let cx = Cx::of(realm);
        if let Err(error) =
            cx.call_module(MODULES, "dynamicImport", &[cx.string(referrer), cx.string(specifier), token])
        {
            cx.report(error);
        }
    }
}
