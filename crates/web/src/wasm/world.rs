//! One realm's store, and the script values that it refers to.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use surefoot_bindings::{Cx, Error, Result, Value};
use wasmi::{
    AsContextMut, Caller, Config, Engine, Extern, Memory, Module, Store, StoreContextMut, StoreLimits,
    StoreLimitsBuilder,
};

const MAX_MEMORY_BYTES: usize = 1 << 30;
const MAX_TABLE_ELEMENTS: usize = 10_000_000;
const MAX_CALL_DEPTH: usize = 20_000;
const MAX_STACK_BYTES: usize = 16 << 20;
/// How many script values the store may have been given. It never lets go of one.
const MAX_HELD_VALUES: usize = 1 << 24;

pub struct Host {
    pub world: Weak<World>,
    limits: StoreLimits,
}

pub struct World {
    pub cx: Cx,
    pub engine: Engine,
    pub modules: RefCell<Vec<Module>>,
    /// What an import threw, on its way out through WebAssembly's frames.
    pub thrown: Cell<Option<Error>>,
    store: RefCell<Store<Host>>,
    /// While an import runs, the store is reached through the call that waits for it.
    caller: Cell<Option<NonNull<Caller<'static, Host>>>>,
    externs: RefCell<Vec<Extern>>,
    handles: RefCell<FxHashMap<String, u32>>,
    held: RefCell<Vec<Value>>,
    views: RefCell<Vec<View>>,
}

/// The `ArrayBuffer` of a memory, good for as long as the memory's bytes stay where they are.
struct View {
    handle: u32,
    memory: Memory,
    bytes: (*mut u8, usize),
    buffer: Value,
}

#[derive(Default)]
struct Worlds(FxHashMap<u32, Rc<World>>);

pub fn release(cx: &Cx) {
    let world = cx.state::<Worlds>().0.remove(&cx.realm.id());
    drop(world);
}

impl World {
    pub fn of(cx: &Cx) -> Result<Rc<World>> {
        let cx = cx.in_realm(cx.realm.id()).ok_or_else(|| Error::type_error("The document or worker has gone."))?;
        Ok(cx.state::<Worlds>().0.entry(cx.realm.id()).or_insert_with(|| World::new(cx.clone())).clone())
    }

    fn new(cx: Cx) -> Rc<World> {
        let mut config = Config::default();
        config.consume_fuel(true).set_max_recursion_depth(MAX_CALL_DEPTH).set_max_stack_height(MAX_STACK_BYTES);
        let engine = Engine::new(&config);
        let limits = StoreLimitsBuilder::new().memory_size(MAX_MEMORY_BYTES).table_elements(MAX_TABLE_ELEMENTS).build();
        Rc::new_cyclic(|world| {
            let mut store = Store::new(&engine, Host { world: world.clone(), limits });
            store.limiter(|host| &mut host.limits);
            World {
                cx,
                engine,
                modules: RefCell::default(),
                thrown: Cell::new(None),
                store: RefCell::new(store),
                caller: Cell::new(None),
                externs: RefCell::default(),
                handles: RefCell::default(),
                held: RefCell::default(),
                views: RefCell::default(),
            }
        })
    }

    /// Lends the store. `work` may run script only through [`World::while_calling_out`].
    pub fn with_store<T>(&self, work: impl FnOnce(&mut StoreContextMut<Host>) -> T) -> T {
        let work = |mut store: StoreContextMut<Host>| {
            let result = work(&mut store);
            self.detach_moved_views(&store);
            result
        };
        let Some(mut caller) = self.caller.take() else { return work(self.store.borrow_mut().as_context_mut()) };
        // SAFETY: `while_calling_out` is on the stack and has given up this exclusive borrow until it returns.
        // Taking the pointer out of its cell keeps it from being used twice at once.
        let result = work(unsafe { caller.as_mut() }.as_context_mut());
        self.caller.set(Some(caller));
        result
    }

    /// Runs script on behalf of WebAssembly code, with the store available to it.
    pub fn while_calling_out<T>(&self, caller: &mut Caller<Host>, script: impl FnOnce() -> T) -> T {
        self.detach_moved_views(&caller.as_context_mut());
        self.caller.set(Some(NonNull::from(caller).cast()));
        let result = script();
        self.caller.set(None);
        result
    }

    /// Whether WebAssembly code is waiting for an import.
    pub fn is_calling_out(&self) -> bool {
        self.caller.get().is_some()
    }

    /// The same number each time for the same function, memory, table or global.
    pub fn handle_of(&self, item: Extern) -> u32 {
        // wasmi's references can be neither hashed nor compared, but they print as their place in the store.
        *self.handles.borrow_mut().entry(format!("{item:?}")).or_insert_with(|| {
            let mut externs = self.externs.borrow_mut();
            externs.push(item);
            externs.len() as u32 - 1
        })
    }

    pub fn item<T>(&self, handle: u32, kind: impl FnOnce(Extern) -> Option<T>) -> Result<T> {
        let item = self.externs.borrow().get(handle as usize).copied();
        item.and_then(kind).ok_or_else(|| Error::type_error("Illegal invocation"))
    }

    /// Keeps a script value, and returns its number.
    pub fn hold(&self, value: &Value) -> usize {
        let mut held = self.held.borrow_mut();
        if held.len() == MAX_HELD_VALUES {
            self.cx.fatal("the page ran out of memory: it gave WebAssembly over sixteen million references");
        }
        held.push(value.clone());
        held.len() - 1
    }

    pub fn held(&self, number: usize) -> Value {
        self.held.borrow()[number].clone()
    }

    pub fn buffer(&self, handle: u32) -> Result<Value> {
        if let Some(view) = self.views.borrow().iter().find(|view| view.handle == handle) {
            return Ok(view.buffer.clone());
        }
        let memory = self.item(handle, Extern::into_memory)?;
        let bytes = self.with_store(|store| extent(memory, store));
        // SAFETY: the bytes move only while the store is lent, and `detach_moved_views` runs before script next does.
        // They are freed only with the world, which detaches every view. `core/language.js` forbids a transfer.
        let buffer = unsafe { self.cx.realm.borrowed_buffer(bytes.0, bytes.1) }?;
        self.views.borrow_mut().push(View { handle, memory, bytes, buffer: buffer.clone() });
        Ok(buffer)
    }

    pub fn detach_view(&self, handle: u32) {
        self.detach_views(|view| view.handle == handle);
    }

    fn detach_moved_views(&self, store: &StoreContextMut<Host>) {
        self.detach_views(|view| view.bytes != extent(view.memory, store));
    }

    fn detach_views(&self, stale: impl Fn(&View) -> bool) {
        for view in self.views.borrow_mut().extract_if(.., |view| stale(view)) {
            self.cx.realm.detach(&view.buffer);
        }
    }
}

fn extent(memory: Memory, store: &StoreContextMut<Host>) -> (*mut u8, usize) {
    (memory.data_ptr(store), memory.data_size(store))
}

impl Drop for World {
    fn drop(&mut self) {
        self.detach_views(|_| true);
    }
}
