//! What a document fetches ahead as it loads, and that it is freed once it has been left.

use crate::project::Project;

const RUN: &str = "run j.md --base-url URL --json";

#[test]
fn later_scripts_and_sheets_are_fetched_once_while_a_script_blocks() {
    let page = "<!doctype html><script src=first.js></script>
        <!-- <script src=comment.js></script> --><template><script src=template.js></script></template>
        <noscript><link rel=stylesheet href=noscript.css></noscript><script nomodule src=old.js></script>
        <script type=text/plain src=plain.js></script><script>'<script src=string.js>'</script>
        <link rel=stylesheet href=later.css><p id=out></p><script src='later.js?a&amp;b'></script>
        <script src=missing.js onerror=\"out.append(' failed')\"></script>";
    let project = Project::new(&[
        ("index.html", page),
        ("first.js", "fetch('marker'); var order = 'first'"),
        ("later.css", "p { width: 7px }"),
        ("later.js", "out.append(`${order} later ${out.offsetWidth}`)"),
        ("j.md", "- Go to \"/\"\n- Expect to see \"first later 7 failed\""),
    ]);
    let ran = project.surefoot(RUN);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    let har: serde_json::Value =
        serde_json::from_str(&project.read(&format!("{}/network.har", ran.field("bundle")[0]))).unwrap();
    let urls = har["log"]["entries"].as_array().unwrap().iter().map(|entry| entry["request"]["url"].as_str().unwrap());
    let files: Vec<_> = urls.filter_map(|url| url.rsplit('/').next()).collect();
    assert_eq!(files, ["", "first.js", "later.css", "later.js?a&b", "missing.js", "marker"]);
}

#[test]
fn what_a_document_stored_outlasts_it_and_does_not_keep_it() {
    let visited = "<input value=old><script type=module>
        const [kept, name] = [{ list: [new Map([[1, new Date(5)]])], bytes: new Uint8Array([7]) }, location.search];
        document.querySelector('input').value = 'new';
        history.replaceState(kept, '');
        localStorage[name] = sessionStorage[name] = URL.createObjectURL(new Blob(['blob']));
        new BroadcastChannel(name).onmessage = () => {};
        navigator.locks.request(name, () => new Promise(() => {}));
        await (await caches.open(name)).put('/cached', new Response('cached'));
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => opening.result.createObjectStore('all').put(kept, [1]);
        opening.onsuccess = () => parent.visited(new WeakRef(Array));
    </script>";
    let page = "<p id=out></p><iframe></iframe><script type=module>
        const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
        const [frame, references] = [document.querySelector('iframe'), []];
        for (const name of ['?a', '?b']) {
            const arrived = new Promise((resolve) => (window.visited = (theirs) => resolve(new WeakRef(theirs.deref()))));
            frame.contentWindow.location = `visited.html${name}`;
            references.push(await arrived);
        }
        frame.contentWindow.location = 'empty.html';
        await new Promise((resolve) => (frame.onload = resolve));
        window.ballast = new Uint8Array(80 << 20);
        await fetch('empty.html');
        await pause();
        const alive = references.filter((reference) => reference.deref()).length;
        const opening = indexedDB.open('?a');
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const reading = opening.result.transaction('all').objectStore('all').get([1]);
        await new Promise((resolve) => (reading.onsuccess = resolve));
        const texts = [await fetch(localStorage['?b']), await caches.match('/cached')].map((response) => response.text());
        out.append(`${alive} alive: ${+reading.result.list[0].get(1)} ${reading.result.bytes} ${await Promise.all(texts)}`);
    </script>";
    let project = Project::new(&[
        ("index.html", page),
        ("visited.html", visited),
        ("empty.html", ""),
        ("j.md", "- Go to \"/\"\n- Expect to see \"0 alive: 5 7 blob,cached\""),
    ]);
    let ran = project.surefoot(RUN);
    assert_eq!(ran.code, Some(0), "{ran:?}");
}
