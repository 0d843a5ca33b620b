//! Pictures of failures, `surefoot picture`, and the files that `surefoot report` writes.

use std::io::Cursor;

use crate::project::{Project, Ran};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const PAGE: &str = "<!doctype html><body style='margin: 0; height: 500px'>\
    <button style='all: unset; display: block; width: 100px; height: 40px; background: red' \
    onclick='style.background = `blue`'>Go</button>";
const SMALL: &str = "---\nviewport: 320x200\n---\n";

fn project() -> Project {
    let passing = format!("{SMALL}- Go to \"/\"\n- Click \"Go\"\n");
    let failing = format!("{passing}- Expect to see \"Never\"\n## Teardown\n- Reload");
    Project::new(&[("index.html", PAGE), ("passing.md", &passing), ("failing.md", &failing)])
}

struct Png {
    size: (u32, u32),
    frames: u32,
    /// Of the first frame.
    pixels: Vec<u8>,
}

impl Png {
    fn open(project: &Project, name: &str) -> Self {
        let file = std::fs::read(project.path().join(name.trim())).unwrap_or_else(|_| panic!("there is no {name}"));
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let info = reader.info();
        Self { size: info.size(), frames: info.animation_control.map_or(1, |control| control.num_frames), pixels }
    }

    fn at(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixels[4 * (y * self.size.0 + x) as usize..][..3].try_into().unwrap()
    }
}

#[test]
fn a_failure_is_painted_up_to_its_teardown_and_a_pass_is_not() {
    let project = project();
    let has_pictures = |bundle: &String| project.path().join(bundle).join("pictures").exists();
    assert!(!has_pictures(&project.run("passing.md").field("bundle")[0]));
    assert!(!has_pictures(&project.run("failing.md --no-pictures").field("bundle")[0]));

    let failed = project.run("failing.md --repeat 4");
    let bundles = failed.field("bundle");
    assert_eq!(bundles.iter().map(has_pictures).collect::<Vec<_>>(), [true, true, true, false], "{failed:?}");
    assert_eq!(Png::open(&project, &failed.field("picture")[0]).at(90, 30), BLUE);
    let first = Png::open(&project, &format!("{}/pictures/step-1.png", bundles[0]));
    assert_eq!((first.size, first.at(90, 30)), ((320, 200), RED));
    assert!(Png::open(&project, &format!("{}/pictures/video.png", bundles[0])).frames >= 3);
    assert_eq!(project.surefoot(&format!("verify {}", bundles[0])).code, Some(0));
}

#[test]
fn any_step_or_element_is_painted_from_the_tape() {
    let project = project();
    let bundle = project.run("passing.md").field("bundle").remove(0);
    let requests = project.server.count("/");
    let run = |arguments: &str| project.surefoot(&format!("picture {bundle} {arguments}"));
    let paint = |arguments: &str| Png::open(&project, &run(arguments).out);
    assert_eq!((paint("").at(90, 30), paint("--step 1 --out a/b.png").at(90, 30)), (BLUE, RED));
    assert_eq!(paint("--full-page").size, (320, 500));
    let (before, after) = (paint("--target"), paint("--element Go --scale 2"));
    assert_eq!((before.size, before.at(100, 50), after.size, after.at(200, 100)), ((132, 72), RED, (264, 144), BLUE));
    assert!(paint("--video").frames >= 3);
    assert_eq!(project.server.count("/"), requests);
    assert_eq!(project.surefoot(&format!("verify {bundle}")).code, Some(0));

    for (arguments, message) in [
        ("--step 9", "its steps are 1, 2"),
        ("--element Stop", "nothing visible matches"),
        ("--step 1 --target", "found no element"),
        ("--scale 99", "from 0.1 to 4"),
        ("--out index.html/a.png", "cannot write"),
    ] {
        let ran = run(arguments);
        assert!(ran.code == Some(2) && ran.err.contains(message), "{arguments}: {ran:?}");
    }
}

#[test]
fn images_canvases_and_frames_are_painted() {
    let square = |color| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'><path id='square' d='M0 0H20V20H0' fill='{color}'/></svg>"
        )
    };
    let page = "<!doctype html><style>body { margin: 0; display: flex } body > * { width: 20px; height: 20px; border: 0 }\
        </style><img src=red.svg><div style='background: url(blue.svg)'></div><canvas></canvas>\
        <iframe srcdoc='<body bgcolor=blue>'></iframe><img id=copy><svg><image href=blue.svg width=20 height=20 /></svg>\
        <svg><use href=red.svg#square /></svg><script>const canvas = document.querySelector('canvas');\
        Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 300, 150); copy.src = canvas.toDataURL()</script>";
    let project = Project::new(&[("index.html", page), ("red.svg", &square("red")), ("blue.svg", &square("blue"))]);
    let ran = project.surefoot("snapshot URL --picture page.png");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    let picture = Png::open(&project, "page.png");
    assert_eq!([10, 30, 50, 70, 90, 110, 130].map(|x| picture.at(x, 10)), [RED, BLUE, RED, BLUE, RED, BLUE, RED]);
}

#[test]
fn pictures_are_the_same_whatever_the_secret() {
    let page = "<!doctype html><style>* { font: 14px monospace }</style><input aria-label=Key oninput=\"\
        out.innerText = [value, btoa(value), encodeURIComponent(value)].join('\\n'); \
        board.getContext('2d').fillText(value, 0, 20)\"><p id=out></p><canvas id=board></canvas>";
    let journey =
        format!("{SMALL}- Go to \"/\"\n- Fill in \"Key\" with \"{{{{secret.key}}}}\"\n- Expect to see \"Never\"");
    let project = Project::new(&[("index.html", page), ("j.md", &journey)]);
    let [one, other] = ["tiger lily", "brave moth"].map(|secret| {
        let ran = Ran::from(
            project.command("run j.md --base-url URL --json").env("SUREFOOT_SECRET_KEY", secret).output().unwrap(),
        );
        let read = |name: String| std::fs::read(project.path().join(name)).unwrap();
        let pictures = format!("{}/pictures", ran.field("bundle")[0]);
        assert!(read(format!("{pictures}/step-1.png")) != read(format!("{pictures}/step-3.png")));
        [read(format!("{pictures}/step-3.png")), read(format!("{pictures}/video.png"))]
    });
    assert!(one == other);
}

#[test]
fn a_field_that_snapshots_mask_is_masked_in_pictures() {
    let page = |value| format!("<label>Card number <input value={value}></label>");
    let project = Project::new(&[("one.html", &page("4242")), ("other.html", &page("55556666"))]);
    let [one, other] = ["one", "other"].map(|name| {
        project.surefoot(&format!("snapshot URL/{name}.html --picture {name}.png"));
        Png::open(&project, &format!("{name}.png")).pixels
    });
    assert!(one == other);
}

#[test]
fn a_report_takes_bundles_or_a_folder_of_them() {
    let project = project();
    let ran = project.run("passing.md failing.md --report out/all.html");
    assert_eq!((ran.code, ran.runs().len()), (Some(1), 2), "{ran:?}");
    let count = |file: &str, part: &str| project.read(file).matches(part).count();
    assert_eq!(count("out/all.html", "id=\"run-"), 2);

    let passed = &ran.field("bundle")[0];
    assert_eq!(project.surefoot(&format!("report {passed} --out one.html")).code, Some(0));
    assert!(count("one.html", "id=\"run-") == 1 && count("one.html", "id=\"picture-") >= 2);
    project.surefoot(&format!("report {passed} --out bare.html --no-pictures"));
    assert_eq!(count("bare.html", "id=\"picture-"), 0);
    assert_eq!(count(project.surefoot("report").out.trim(), "id=\"run-"), 2);

    let wrong = project.surefoot("report out");
    assert!(wrong.code == Some(2) && wrong.err.contains("not a bundle"), "{wrong:?}");
    let requests = project.server.count("/");
    assert_eq!(
        (project.run("passing.md --report index.html/a.html").code, project.server.count("/")),
        (Some(2), requests)
    );
}
