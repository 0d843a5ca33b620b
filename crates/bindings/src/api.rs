//! The one form in which native functions and interface members are declared.

use rustc_hash::FxHashMap;
use surefoot_script::{FunctionId, Invocation, Thrown, Value, register_function};

use crate::{Cx, Error, FromJs, IntoJs, Result};

#[derive(Default)]
pub struct Api {
    functions: Vec<(&'static str, FunctionId)>,
    interfaces: FxHashMap<&'static str, Interface>,
}

/// The members of one interface that are written in Rust. Each takes its receiver after the context.
#[derive(Default)]
pub struct Interface {
    name: &'static str,
    methods: Vec<(&'static str, FunctionId, usize)>,
    attributes: Vec<(&'static str, Option<FunctionId>, Option<FunctionId>)>,
}

/// A function of a context and convertible arguments.
pub trait Native<Arguments>: 'static {
    /// How many leading arguments must be given.
    const REQUIRED: usize;

    /// `first` stands in for the first argument when there is a receiver.
    fn run(&self, cx: &Cx, first: Option<&Value>, arguments: &[Value]) -> Result<Value>;
}

macro_rules! natives {
    () => {
        impl<F: Fn(&Cx) -> R + 'static, R: IntoJs> Native<()> for F {
            const REQUIRED: usize = 0;

            fn run(&self, cx: &Cx, _: Option<&Value>, _: &[Value]) -> Result<Value> {
                self(cx).into_js(cx)
            }
        }
    };
    ($head:ident $($tail:ident)*) => {
        impl<F: Fn(&Cx, $head, $($tail),*) -> R + 'static, R: IntoJs, $head: FromJs, $($tail: FromJs),*>
            Native<($head, $($tail,)*)> for F
        {
            const REQUIRED: usize = leading(&[true, $($tail::REQUIRED),*]);

            #[allow(unused_mut, unused_variables, reason = "one argument needs no list")]
            fn run(&self, cx: &Cx, first: Option<&Value>, mut list: &[Value]) -> Result<Value> {
                let head = match first {
                    Some(this) => $head::from_js(cx, this).map_err(|_| Error::type_error("Illegal invocation"))?,
                    None => next(cx, &mut list)?,
                };
                self(cx, head, $(next::<$tail>(cx, &mut list)?),*).into_js(cx)
            }
        }
        natives!($($tail)*);
    };
}

natives!(A B C D E G H I);

const fn leading(flags: &[bool]) -> usize {
    let mut count = 0;
    while count < flags.len() && flags[count] {
        count += 1;
    }
    count
}

fn next<T: FromJs>(cx: &Cx, list: &mut &[Value]) -> Result<T> {
    let value = T::from_arguments(cx, list);
    *list = list.get(1..).unwrap_or_default();
    value
}

type Body = Box<dyn Fn(&Cx, &Invocation) -> Result<Value>>;

fn register(body: Body) -> FunctionId {
    register_function(move |call| {
        let cx = Cx::of(call.realm);
        body(&cx, call).map_err(|error| Thrown(error.into_value(&cx)))
    })
}

fn accessor<A>(body: impl Native<A>) -> FunctionId {
    register(Box::new(move |cx, call| body.run(cx, Some(call.this), call.arguments)))
}

impl Api {
    /// Adds `native.NAME` for the engine's own JavaScript.
    pub fn function<A>(&mut self, name: &'static str, body: impl Native<A>) -> &mut Self {
        assert!(self.functions.iter().all(|(other, _)| *other != name), "native.{name} is declared twice");
        self.functions.push((name, register(Box::new(move |cx, call| body.run(cx, None, call.arguments)))));
        self
    }

    pub fn interface(&mut self, name: &'static str) -> &mut Interface {
        self.interfaces.entry(name).or_insert_with(|| Interface { name, ..Interface::default() })
    }

    /// The `native` object of a new realm.
    pub(crate) fn instantiate(&self, cx: &Cx) -> Result<Value> {
        let native = cx.realm.object();
        for &(name, id) in &self.functions {
            cx.realm.define(&native, &cx.string(name), cx.realm.function(id, name, 0))?;
        }
        Ok(native)
    }

    pub(crate) fn install(&self, cx: &Cx, interface: &str, prototype: &Value) -> Result<()> {
        let Some(interface) = self.interfaces.get(interface) else { return Ok(()) };
        let realm = &cx.realm;
        for &(name, getter, setter) in &interface.attributes {
            let getter = getter.map(|id| realm.function(id, &format!("get {name}"), 0)).unwrap_or_default();
            let setter = setter.map(|id| realm.function(id, &format!("set {name}"), 1)).unwrap_or_default();
            realm.define_accessor(prototype, &cx.string(name), getter, setter)?;
        }
        for &(name, id, length) in &interface.methods {
            realm.define(prototype, &cx.string(name), realm.function(id, name, length))?;
        }
        Ok(())
    }
}

impl Interface {
    pub fn method<A, N: Native<A>>(&mut self, name: &'static str, body: N) -> &mut Self {
        let (interface, required) = (self.name, N::REQUIRED.saturating_sub(1));
        let id = register(Box::new(move |cx, call| {
            if call.arguments.len() < required {
                return Err(too_few(interface, name, required, call.arguments.len()));
            }
            body.run(cx, Some(call.this), call.arguments)
        }));
        self.methods.push((name, id, required));
        self
    }

    pub fn getter<A>(&mut self, name: &'static str, body: impl Native<A>) -> &mut Self {
        self.attribute(name).1 = Some(accessor(body));
        self
    }

    pub fn setter<A>(&mut self, name: &'static str, body: impl Native<A>) -> &mut Self {
        self.attribute(name).2 = Some(accessor(body));
        self
    }

    fn attribute(&mut self, name: &'static str) -> &mut (&'static str, Option<FunctionId>, Option<FunctionId>) {
        let index = self.attributes.iter().position(|(other, ..)| *other == name).unwrap_or_else(|| {
            self.attributes.push((name, None, None));
            self.attributes.len() - 1
        });
        &mut self.attributes[index]
    }
}

fn too_few(interface: &str, method: &str, required: usize, given: usize) -> Error {
    let plural = if required == 1 { "" } else { "s" };
    Error::type_error(format!(
        "Failed to execute '{method}' on '{interface}': {required} argument{plural} required, but only {given} present."
    ))
}
