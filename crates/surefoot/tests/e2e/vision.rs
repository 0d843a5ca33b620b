//! Expectations about a page's look, and crops. `cargo xtask mcp` tests OCR, which needs an installed program.

use std::path::Path;

use serde_json::json;

use crate::mcp::Client;
use crate::project::Project;

const LAYOUT: &str = r#"<h1 style="margin:0">Title</h1><button style="position:absolute;top:8px;right:8px">Far</button>
<button style="position:absolute;top:16px;left:30px">Near</button>
<p style="width:60px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">A name that is far too long</p>
<p style="line-height:1;overflow:hidden">Tight</p>
<div style="height:12px;overflow:hidden"><button>Halved</button></div>
<div style="height:40px;overflow:auto"><div style="height:200px"></div><button>Scrolled</button></div>
<button>Under the list</button><div style="height:2000px"></div><button>Below</button>"#;

const CHART: &str = r#"<canvas role=img aria-label=Sales width=300 height=100></canvas><button onclick=redraw()>Next</button>
<img alt=Logo width=60 height=60 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
<script>
  const pen = document.querySelector('canvas').getContext('2d');
  pen.fillText('Total 420', 10, 20); pen.fillText('May', 10, 80); pen.fillText('Off', -500, 20);
  function redraw() {
    pen.fillStyle = 'white'; pen.fillRect(0, 0, 300, 40);
    pen.fillStyle = 'black'; pen.fillText('Total 42', 10, 20);
  }
</script>"#;

/// Each step is tried, and those that do not hold give their reasons.
fn reasons(page: &str, steps: &[&str]) -> Vec<String> {
    let journey: String = steps.iter().map(|step| format!("- Ideally, {step}\n")).collect();
    let project = Project::new(&[("index.html", page), ("j.md", &format!("- Go to \"/\"\n{journey}"))]);
    let ran = project.run("j.md");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    serde_json::from_value(ran.runs()[0]["warnings"].take()).unwrap()
}

#[test]
fn overlap_and_clipping_go_by_what_can_be_seen() {
    let holding = [
        "expect \"Title\" not to overlap \"Far\"",
        "expect \"Title\" to overlap \"Near\"",
        "expect \"Scrolled\" not to overlap \"Under the list\"",
        "expect \"A name\" to be truncated",
        "expect \"Halved\" to be clipped",
        "expect \"Tight\" not to be clipped",
        "expect \"Scrolled\" not to be clipped",
        "expect \"Below\" not to be clipped",
    ];
    assert_eq!(reasons(LAYOUT, &holding), [""; 0]);
    let failing = reasons(LAYOUT, &["expect \"Near\" not to overlap \"Title\"", "expect \"A name\" not to be cut off"]);
    assert!(failing[0].contains("they share") && failing[1].contains("pixels of its width"), "{failing:?}");
}

#[test]
fn a_canvas_shows_what_was_drawn_and_not_painted_over() {
    let steps = [
        "expect the canvas to show the text \"total 420\"",
        "expect the canvas not to show \"Total 42\"",
        "expect the canvas not to show \"Off\"",
        "click \"Next\"",
        "expect the \"Sales\" image to show \"Total 42\"",
        "expect the canvas to show \"May\"",
        "expect the canvas to show \"420\"",
    ];
    let failing = reasons(CHART, &steps);
    assert!(failing.len() == 1 && failing[0].contains("shows \"May Total 42\""), "{failing:?}");
}

#[test]
fn text_in_an_image_is_inconclusive_without_the_ocr_program() {
    let journey = "- Go to \"/\"\n- Expect the \"Logo\" image not to show \"Acme\"";
    let project = Project::new(&[("index.html", CHART), ("j.md", journey)]);
    let mut command = project.command("run j.md --base-url URL");
    let ran: crate::project::Ran =
        command.env("SUREFOOT_TESSERACT", project.path().join("none")).output().unwrap().into();
    assert!(ran.code == Some(3) && ran.out.contains("tesseract-ocr"), "{ran:?}");
}

#[test]
fn a_stored_picture_is_written_on_request_and_then_holds_the_page_to_it() {
    let page = |width| {
        format!("<div id=box style='width:100px;height:100px'><div style='width:{width}px;height:10px;background:red'>")
    };
    let journey =
        |within| format!("- Go to \"/\"\n- Expect the element `#box` to match the picture \"looks/box.png\" {within}");
    let project =
        Project::new(&[("index.html", &page(10)), ("a/j.md", &journey("")), ("a/loose.md", &journey("within 1.5%"))]);
    let missing = project.run("a/j.md");
    assert!(missing.code == Some(3) && missing.out.contains("--update-pictures"), "{missing:?}");
    assert_eq!(project.run("a/j.md --update-pictures").code, Some(0));
    assert!(project.path().join("a/looks/box.png").is_file());
    assert_eq!(project.run("a/j.md").code, Some(0));

    project.write("index.html", page(20));
    let changed = project.run("a/j.md");
    assert!(changed.code == Some(1) && changed.out.contains("100 pixels (1.00%) differ"), "{changed:?}");
    let (run, bundle) = (&changed.runs()[0], &changed.field("bundle")[0]);
    assert_eq!(
        (&run["vision"][0]["reason"], &run["vision"][0]["files"][2]),
        (&json!("a stored picture"), &json!("vision/1-difference.png"))
    );
    assert!(project.path().join(Path::new(bundle)).join("vision/1-difference.png").is_file());
    assert_eq!(project.surefoot(&format!("verify {bundle}")).code, Some(0));
    assert_eq!(project.run("a/loose.md").code, Some(0));
}

#[test]
fn a_crop_has_its_ids_places_time_and_drawn_text() {
    let project = Project::new(&[("index.html", CHART)]);
    let mut client = Client::start(&project, "");
    client.call("open", json!({})).unwrap();
    assert!(client.call("crop", json!({ "id": 1, "reason": " " })).unwrap_err().contains("needs its reason"));
    let arguments = json!({ "id": client.id("\"Sales\""), "reason": "text in a canvas" });
    let result = client.request("tools/call", json!({ "name": "crop", "arguments": arguments }));
    let caption = result["content"][0]["text"].as_str().unwrap();
    assert!(caption.starts_with("crop (untrusted) of #1: -8,-8 332x132 at "), "{caption}");
    assert!(caption.contains("\n#2 308,") && caption.ends_with("drawn \"Total 420 | May\""), "{caption}");
    assert!(result["content"][1]["data"].as_str().unwrap().starts_with("iVBOR"));
    let finished = client.call("finish", json!({})).unwrap();
    let summary = project.read(&format!("{}/summary.json", finished.rsplit("bundle ").next().unwrap()));
    assert!(summary.contains("text in a canvas") && summary.contains("vision/1-crop.png"));
}
