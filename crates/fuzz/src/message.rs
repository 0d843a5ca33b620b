//! A message on a page's channel, in either direction, and what the runner writes of one that a page sent.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use surefoot_planner::view::{Ask, BUDGET, PageState, Viewer};
use surefoot_protocol::{
    Command, FromPage, NetEvent, Reply, Request, Scene, SceneNode, ScenePart, SemanticNode, Snapshot, ToPage, wire,
};

pub fn seeds() -> Vec<Vec<u8>> {
    let parts = [
        (ScenePart::Group, "table", "Orders"),
        (ScenePart::Row, "row", ""),
        (ScenePart::Control, "select", "Size"),
        (ScenePart::Choice, "option", "Größe 2"),
        (ScenePart::Text, "text", "Two words"),
    ];
    let node = |((part, role, name), id): ((_, &str, &str), u32)| SceneNode {
        id,
        parent: id.checked_sub(1),
        part,
        role: role.into(),
        name: name.into(),
        ..SceneNode::default()
    };
    let scene = Scene {
        url: "http://app.test/".into(),
        nodes: parts.into_iter().zip(0..).map(node).collect(),
        ..Scene::default()
    };
    let node = SemanticNode { id: 1, parent: Some(1), role: "button".into(), ..SemanticNode::default() };
    let from_page = [
        FromPage::Reply(Reply::Scene(scene)),
        FromPage::Reply(Reply::Snapshot(Snapshot { nodes: vec![node; 2], ..Snapshot::default() })),
        FromPage::Request(Request { url: "http://app.test/".into(), body: Some(vec![0, 255]), ..Request::default() }),
    ];
    from_page.iter().map(body).chain(to_page().iter().map(body)).collect()
}

pub fn to_page() -> [ToPage; 3] {
    [
        ToPage::Command { action: 1, command: Command::Evaluate { source: "1".into() } },
        ToPage::Net { id: 1, event: NetEvent::Data(b"text".into()), wall_floor_ms: Some(1.0) },
        ToPage::Advance { until: 1_000_000 },
    ]
}

pub fn body(message: &impl Serialize) -> Vec<u8> {
    wire::encode(message).unwrap().split_off(4)
}

pub fn run(input: &[u8], _: &Path) -> bool {
    let is_for_a_page = decoded::<ToPage>(input).is_some();
    match decoded(input) {
        Some(FromPage::Reply(Reply::Snapshot(snapshot))) => {
            assert!(surefoot_runner::outline(&snapshot).ends_with('\n'))
        }
        Some(FromPage::Reply(Reply::Scene(scene))) => view(scene),
        Some(_) => {}
        None => return is_for_a_page,
    }
    true
}

/// What is read once must mean the same when it is written and read again, as it is from a tape.
fn decoded<T: Serialize + DeserializeOwned>(input: &[u8]) -> Option<T> {
    let message: T = wire::decode(input).ok()?;
    assert_eq!(body(&wire::decode::<T>(&body(&message)).unwrap()), body(&message));
    Some(message)
}

fn view(scene: Scene) {
    let (mut viewer, mut state) = (Viewer::new(BUDGET), PageState { scene, ..PageState::default() });
    assert!(!viewer.whole(&state, "two orders").text.is_empty());
    for (find, group) in [(None, None), (Some("size".into()), None), (None, Some(1))] {
        let _ = viewer.ask(&state, &Ask { find, group, page: None });
    }
    state.scene.nodes.pop();
    viewer.changes(&state, "two orders");
}
