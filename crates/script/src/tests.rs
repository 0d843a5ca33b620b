use super::*;

struct Fixed;

impl Embedder for Fixed {
    fn unix_micros(&self) -> i64 {
        86_400_000_000
    }
    fn utc_offset_seconds(&self, _: i64) -> i32 {
        9 * 3600
    }
    fn interrupt(&self) -> bool {
        false
    }
    fn out_of_memory(&self) {}
    fn promise_rejected(&self, _: &Realm, _: Value, _: Value, _: bool) {}
    fn look_up(&self, realm: &Realm, _: &Value, name: Value) -> Outcome {
        Ok(if realm.to_string(&name)? == "answer" { 42.into() } else { Value::UNDEFINED })
    }
    fn resolve_module(&self, _: &Realm, _: &str, specifier: &str) -> Outcome<String> {
        Ok(specifier.into())
    }
    fn load_module(&self, realm: &Realm, name: &str) -> Outcome<ModuleSource> {
        let source = if name == "a" {
            "import b from 'b'; export default 'a' + b"
        } else {
            "import 'a'; export default import.meta.url"
        };
        Ok(ModuleSource {
            bytecode: Bytecode::of_module(source, name, Texts::Copied)?.0,
            meta: vec![("url", realm.string(name))],
        })
    }
    fn import(&self, realm: &Realm, referrer: &str, specifier: &str, token: Value) {
        let promise = realm.import(referrer, specifier).unwrap();
        realm.call(&realm.get(&token, c"resolve").unwrap(), &Value::UNDEFINED, &[promise]).unwrap();
    }
}

fn realm() -> Realm {
    start(&Fixed, &Limits { heap_bytes: 64 << 20, stack_bytes: 512 << 10 });
    Realm::new(1)
}

fn eval(realm: &Realm, source: &str) -> String {
    realm.to_string(&realm.evaluate(source, "test").unwrap()).unwrap()
}

fn set_global(realm: &Realm, name: &str, value: Value) {
    realm.define(&realm.global(), &realm.string(name), value).unwrap();
}

#[test]
fn dates_use_the_embedders_clock_and_zone() {
    assert_eq!(
        eval(&realm(), "[Date.now(), new Date().getHours(), new Date().getTimezoneOffset()]"),
        "86400000,9,-540"
    );
}

#[test]
fn realms_have_their_own_built_ins() {
    let (first, second) = (realm(), Realm::new(2));
    set_global(&first, "other", second.global());
    assert_eq!(eval(&first, "[other.Array === Array, Array.isArray(new other.Array())]"), "false,true");
}

#[test]
fn a_group_lives_or_dies_whole() {
    let realm = realm();
    let groups = [Group { members: vec![0, 1], keeps: Some(2) }, Group { members: vec![2], keeps: None }];
    for slot in 0..3 {
        set_global(&realm, &format!("host{slot}"), realm.new_host(&realm.object(), slot, 7, false));
    }
    eval(&realm, "host1.note = 'kept'; host1.cycle = host0; host1 = host2 = null");
    assert_eq!(collect(&groups), [true, true]);
    assert_eq!(realm.to_string(&realm.get(&host_object(1).unwrap(), c"note").unwrap()).unwrap(), "kept");
    eval(&realm, "host0 = null");
    assert_eq!(collect(&groups), [false, false]);
    assert!(host_object(1).is_none());
}

#[test]
fn dropped_realms_and_compiled_modules_leave_the_heap_flat() {
    let _realm = realm();
    let round = || {
        eval(&Realm::new(2), "var ring = { big: new Array(1000).fill(0) }; ring.self = ring; 0");
        Bytecode::of_module("import 'x'; export const pattern = /a+/", "m", Texts::Copied).unwrap();
        collect(&[]);
        allocated_bytes()
    };
    let early = (0..5).map(|_| round()).max().unwrap();
    assert!((0..50).map(|_| round()).max().unwrap() <= early + (64 << 10));
}

#[test]
fn import_links_a_cyclic_graph() {
    let realm = realm();
    assert_eq!(
        Bytecode::of_module("import 'x'; export * from './y.js'", "m", Texts::Copied).unwrap().1,
        ["x", "./y.js"]
    );
    eval(&realm, "import('a').then((module) => { globalThis.result = module.default; }); 0");
    while run_job(|_| ()).is_some() {}
    assert_eq!(eval(&realm, "result"), "ab");
}

#[test]
fn a_lookup_object_answers_only_the_names_that_it_knows() {
    let realm = realm();
    set_global(&realm, "names", realm.new_lookup(&realm.object()));
    eval(&realm, "Object.setPrototypeOf(globalThis, names); 0");
    assert_eq!(
        eval(&realm, "[answer, typeof other, (() => { try { other } catch (e) { return e.name } })()]"),
        "42,undefined,ReferenceError"
    );
}

#[test]
fn a_lone_surrogate_becomes_one_replacement_character() {
    assert_eq!(eval(&realm(), r"'a\ud800b\ud83d\ude00'"), "a\u{fffd}b😀");
}

#[test]
fn notes_lead_to_the_text_that_copies_would_give() {
    let realm = realm();
    let padding = "é → words that make this long enough for a note;".repeat(4);
    let kinds = format!(
        "function plain() {{ /* {padding} */ }}, async (a) => '{padding}', x => x,
        class Bare {{ field = '{padding}'; }}, class Late {{ first() {{ '{padding}' }} constructor() {{}} }},
        ({{ *method() {{ return `{padding}${{() => 1}}` }} }}).method"
    );
    let mut source = format!("[{kinds}]");
    for _ in 0..8 {
        source = format!("((outer) => [outer, {kinds}, ...outer()])(() => {source})");
    }
    let printed = |texts| {
        let code = Bytecode::of_script(&source, "nested", texts).unwrap();
        set_global(&realm, "all", realm.run(&code).unwrap());
        (code.into_bytes().len(), eval(&realm, "all.map(String).join('\\0')"))
    };
    let ((whole, expected), (smaller, notes)) = (printed(Texts::Copied), printed(Texts::Noted { script: 7 }));
    let follow = |text| match Excerpt::from_note(text) {
        Some(Excerpt { script: 7, bytes }) => &source[bytes],
        _ => text,
    };
    assert_eq!(notes.split('\0').map(follow).collect::<Vec<_>>(), expected.split('\0').collect::<Vec<_>>());
    assert!(smaller * 3 < whole, "{smaller} of {whole}");
}
