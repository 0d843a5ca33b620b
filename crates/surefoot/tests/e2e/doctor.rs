//! `surefoot doctor`.

use serde_json::Value;

use crate::project::Project;

const SCRIPT: &str = "if (window.BatteryManager) document.title = 'mobile';
if (navigator.usb) document.title = 'wired';
document.querySelector('button').onclick = () => new RTCPeerConnection();";
const SHEET: &str = "p { color: red; -moz-appearance: none }
p { unheard-of: 1 }
p::-ms-expand { top: 0 }";
const JOURNEY: &str = "- Go to \"/\"\n- Click \"Call\"";

fn project() -> Project {
    let project = Project::new(&[("app.js", SCRIPT), ("app.css", SHEET), ("j.md", JOURNEY)]);
    let image = format!("<img src=http://localhost:{}/logo.png>", project.server.port);
    let page = format!("<link rel=stylesheet href=app.css><button>Call</button>{image}<script src=app.js></script>");
    project.write("index.html", page);
    project
}

#[test]
fn a_journey_gives_each_kind_of_finding_with_its_place() {
    let project = project();
    let ran = project.surefoot("doctor j.md --base-url URL --json");
    assert_eq!(ran.code, Some(3), "{ran:?}");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let findings = report["findings"].as_array().unwrap();
    let expected = [
        ("needed", "RTCPeerConnection", "/app.js:3:", 2),
        ("exception", "RTCPeerConnection", "/app.js:3:", 2),
        ("denied_origin", "http://localhost:", "/logo.png", 1),
        ("probed", "BatteryManager", "/app.js:1:", 1),
        ("probed", "navigator.usb", "/app.js:2:", 1),
        ("dropped_css", "unheard-of: 1", "/app.css:2:", 1),
    ];
    assert_eq!(findings.len(), expected.len(), "{ran:?}");
    for (finding, (kind, what, at, step)) in findings.iter().zip(expected) {
        let holds = |field: &str, part| finding[field].as_str().unwrap().contains(part);
        assert!(finding["kind"] == kind && holds("what", what) && holds("at", at), "{finding}");
        assert_eq!(finding["step"], step);
    }
}

#[test]
fn a_page_that_only_probes_needs_nothing() {
    let project = project();
    let ran = project.surefoot("doctor URL");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert!(ran.out.contains("done without:\n  BatteryManager") && ran.out.contains("No error came from"), "{ran:?}");
    assert_eq!(project.surefoot("doctor absent.md --base-url URL").code, Some(2));
}
