//! Planted secrets, which a page spreads in every encoding, are in no file of a bundle.

use std::fs;

use surefoot_evidence::bundle::manifest;

use crate::project::{Project, Ran};

const DECLARED: &str = "Zq7&vault/<ö \"pa55\">+K?~";
const TYPED: &str = "typed-Qx93~literal?";
const UNREACHED: &str = "later-Jw41-literal";
const COOKIE: &str = "c00kie7Hx2Lp9Rt4";
const TOKEN: &str = "t0ken5Vb8Nm3Ys6Kd";
const HEADER: &str = "onlyinaheader";

/// `spellings` is also what the test looks for, so that it does not rest on the redactor's idea of an encoding.
const SPELLINGS: &str = r#"
function spellings(text) {
  const utf8 = [...new TextEncoder().encode(text)];
  const units = [...text].map((character) => character.charCodeAt(0));
  const [little, big] = [units.flatMap((unit) => [unit & 255, unit >> 8]), units.flatMap((unit) => [unit >> 8, unit & 255])];
  const hex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
  const base64 = (bytes) => [0, 1, 2].map((shift) => btoa(String.fromCharCode(...Array(shift).fill(45), ...bytes, 45, 45)));
  const encoded = [utf8, little, big].flatMap(base64);
  const html = Object.assign(document.createElement('p'), { textContent: text }).innerHTML;
  return [
    text, text.toUpperCase(), encodeURIComponent(text), encodeURIComponent(encodeURIComponent(text)), html,
    new URLSearchParams({ a: text }).toString().slice(2), JSON.stringify(text).slice(1, -1),
    units.map((unit) => `\\u${unit.toString(16).padStart(4, '0')}`).join(''), units.map((unit) => `&#${unit};`).join(''),
    hex(utf8), hex(utf8).toUpperCase(), hex(little), hex(big), String.fromCharCode(...little),
    ...encoded, ...encoded.map((form) => form.replaceAll('+', '-').replaceAll('/', '_')),
  ];
}"#;

const PAGE: &str = r#"<input aria-label=Key id=key><input aria-label=Kennwort type=password id=word>
<button id=go>Go</button><div id=out></div><script src=/spellings.js></script><script>
const socket = new WebSocket('/socket');
go.onclick = async () => {
  await fetch('/reply?cookie=' + encodeURIComponent('visit=COOKIE'));
  const { access_token } = await (await fetch('/login.json', { headers: { 'X-Api-Key': 'HEADER' } })).json();
  const forms = [...spellings(key.value), ...spellings(word.value), access_token, document.cookie];
  for (const form of forms) {
    console.error(form);
    out.append(Object.assign(document.createElement('p'), { textContent: form }));
    socket.send(form);
    socket.send(new TextEncoder().encode(form));
  }
  const text = forms.join(' ').replaceAll('\0', '');
  const headers = { 'X-Note': btoa(word.value), Authorization: 'Basic ' + btoa('ada:' + word.value) };
  await fetch('/reply?status=500&body=' + encodeURIComponent(text), { method: 'POST', headers, body: JSON.stringify(forms) });
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob([text])), download: 'all.txt' }).click();
  history.pushState(null, '', '/?' + new URLSearchParams({ a: key.value, b: word.value }));
  document.title = key.value;
  throw new Error(text);
};
</script>"#;

fn spellings(project: &Project, secret: &str) -> Vec<String> {
    let script = format!("spellings({})", serde_json::json!(secret));
    let ran = Ran::from(project.command("snapshot URL --eval").arg(script).output().unwrap());
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
}

#[test]
fn a_planted_secret_is_in_no_file_of_a_bundle() {
    let page = PAGE.replace("COOKIE", COOKIE).replace("'HEADER'", &format!("atob('{}')", "b25seWluYWhlYWRlcg=="));
    let login = format!("{{\"access_token\":\"{TOKEN}\"}}");
    let project = Project::new(&[("index.html", &page), ("spellings.js", SPELLINGS), ("login.json", &login)]);
    let mut forbidden = [DECLARED, TYPED].map(|secret| spellings(&project, secret)).concat();
    assert_eq!(forbidden.len(), 64);
    forbidden.extend([UNREACHED, COOKIE, TOKEN, HEADER].map(str::to_owned));
    // As a file of JSON would hold each.
    forbidden.extend(forbidden.clone().iter().map(|form| serde_json::json!(form).to_string().trim_matches('"').into()));

    for (expectation, verdict) in [("Go", "pass"), ("Never", "fail")] {
        let steps = [
            "Go to \"/\"".into(),
            "Fill in \"Key\" with \"{{secret.key}}\"".into(),
            format!("Type \"{TYPED}\" into \"Kennwort\""),
            "Click the \"Go\" button".into(),
            format!("Expect to see \"{expectation}\""),
            format!("If \"Never\" is visible, fill in \"New password\" with \"{UNREACHED}\""),
        ];
        project.write("j.md", format!("---\ntimeout: 1s\n---\n- {}", steps.join("\n- ")));
        let surefoot =
            |line: &str| Ran::from(project.command(line).env("SUREFOOT_SECRET_KEY", DECLARED).output().unwrap());
        let ran = surefoot("run j.md --base-url URL --json");
        assert_eq!(ran.field("verdict"), [verdict], "{ran:?}");
        let bundle = ran.field("bundle").remove(0);
        let folder = project.path().join(&bundle);
        let read = |name: String| (String::from_utf8_lossy(&fs::read(folder.join(&name)).unwrap()).into_owned(), name);
        let mut texts: Vec<_> = manifest::files(&folder).unwrap().into_iter().map(read).collect();
        assert!(texts.iter().any(|(text, name)| name == "network.har" && text.matches("[secret]").count() > 200));
        texts.push((ran.out, "the JSON line".into()));
        for (text, name) in texts {
            let leak = forbidden.iter().find(|form| text.contains(form.as_str()));
            assert_eq!(leak, None, "in {name} of a {verdict}");
        }
        let verified = surefoot(&format!("verify {bundle}"));
        assert_eq!(verified.code, Some(0), "{verified:?}");
    }
}

#[test]
fn verify_finds_a_secret_that_the_run_did_not_know() {
    let project = Project::new(&[("index.html", "<p>k3y-in-the-page</p>"), ("j.md", "- Go to \"/\"")]);
    let mut verify = project.command(&format!("verify {}", project.run("j.md").field("bundle")[0]));
    let ran = Ran::from(verify.env("SUREFOOT_SECRET_KEY", "k3y-in-the-page").output().unwrap());
    assert!(ran.code == Some(1) && ran.out.contains("events.jsonl holds a secret"), "{ran:?}");
}
