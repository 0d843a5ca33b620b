use std::fs;
use std::path::Path;

use super::*;

fn problem(text: &str) -> String {
    Profiles::default().parse("p.toml", text, Path::new("")).unwrap_err().to_string()
}

#[test]
fn a_mistake_is_named_with_the_nearest_word() {
    let action = |lines: &str| format!("version = 1\n[actions.a]\ndecision = 'deny'\n{lines}");
    let cases = [
        ("version = 1\nreadonly = true".into(), "Did you mean `read_only`?"),
        ("version = 1\n[limits]\nwrite = 1".into(), "Did you mean `writes`?"),
        ("version = 1\nmode = 'recrod'".into(), "Did you mean `record`?"),
        ("version = 1\nscopes = ['api:raed']".into(), "Did you mean `api:read`?"),
        (action("rout = '/a'"), "Did you mean `route`?"),
        (action("method = 'DELET'"), "Did you mean `DELETE`?"),
        (action("route = '/{{tennant}}'"), "Did you mean `tenant`?"),
        (action("route = '/a?b=1'"), "put its parameters in `params`"),
        (action("route = '/**/a'"), "only be the last segment"),
        (action("graphql = 'mutation a'"), "needs the endpoint's `route`"),
        (action("params.user.role = 'admin'"), "goes in quotes"),
        ("version = 2\nnew_key = 1".into(), "version 2 needs a newer Surefoot"),
        ("read_only = true".into(), "starts with `version = 1`"),
        (String::new(), "starts with `version = 1`"),
        ("version = 1\nscopes = []".into(), "at least one scope"),
        ("version = 1\nscopes = ['api:read', 'API:read']".into(), "there twice"),
        ("version = 1\napproval_timeout = '1h'".into(), "at most 15 minutes"),
        ("version = 1\nexpires = '31/03/2027'".into(), "write a date"),
        ("version = 1\nrun_id = '../x'".into(), "letters, digits"),
        ("version = 1\n[[origins]]\norigin = 'https://a.test'".into(), "missing field `purpose`"),
    ];
    for (text, expected) in cases {
        let problem = problem(&text);
        assert!(problem.starts_with("p.toml: ") && problem.contains(expected), "{text}\n{problem}");
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean =
        "version = 1\nexpires = 2031-03-31\nlimits.time = '90s'\n[actions.a]\nmethod = 'PUT'\ndecision = 'deny'\n";
    let typed = clean.replace("'PUT'", "['put']").replace("deny", "Deny").replace("90s", "1 minute 30 seconds");
    let typed = typed.replace("2031-03-31", "'2031-04-01T01:59:59+02:00'").replace('\n', "\r\n");
    let wide = format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: Vec<u8>| {
        fs::write(folder.path().join("p.toml"), bytes).unwrap();
        Profiles::default().load("p.toml", folder.path())
    };
    let expected = load(clean.into()).unwrap();
    assert_eq!(load(format!("\u{feff}{typed}").into()).unwrap(), expected);
    assert_eq!(load(wide).unwrap(), expected);
    assert!(load(vec![b'#'; 2 << 20]).unwrap_err().problem.contains("over the limit"));
}

#[test]
fn profiles_are_merged_in_order_and_may_not_form_a_circle() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), format!("version = 1\n{text}")).unwrap();
    write("base.toml", "allow = ['https://a.test']\nactor = 'base'\nlimits = { actions = 5, writes = 1 }");
    write("run.toml", "extends = ['base.toml', 'quiet']\nallow = ['https://b.test']\nlimits.writes = 2");
    let quiet = Contract { actor: Some("quiet".into()), read_only: Some(true), ..Contract::default() };
    let profiles = Profiles { named: [("quiet".into(), quiet)].into(), ..Profiles::default() };

    let run = profiles.load("run.toml", folder.path()).unwrap();
    assert_eq!((run.actor.as_deref(), run.read_only, run.allow.len()), (Some("quiet"), Some(true), 2));
    assert_eq!((run.limits.actions, run.limits.writes), (Some(5), Some(2)));
    assert!(profiles.load("loud", folder.path()).unwrap_err().problem.ends_with("has: quiet"));
    write("base.toml", "extends = 'run.toml'");
    assert!(profiles.load("run.toml", folder.path()).unwrap_err().problem.contains("extends itself"));
}
