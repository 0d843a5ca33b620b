//! `surefoot import`.

use crate::project::Project;

const PAGE: &str = "<label>Size <select><option value=s>Small<option value=l>Large</select></label>
    <p id=order></p><p>Ordered nothing</p>
    <button onclick=\"order.textContent = 'Ordered ' + document.querySelector('select').value\">Order</button>";
const TEST: &str = "import { test, expect } from '@playwright/test';

test('test', async ({ page }) => {
  await page.goto('http://localhost:3000/');
  await page.getByLabel('Size').selectOption('l');
  await page.getByRole('button', { name: 'Order' }).click();
  await expect(page.locator('#order')).toContainText('Ordered l');
});
";

fn project(test: &str) -> Project {
    Project::new(&[("index.html", PAGE), ("tests/order.spec.ts", test)])
}

#[test]
fn a_recorded_test_becomes_a_journey_with_its_verdict() {
    for (test, verdict) in [(TEST.into(), "pass"), (TEST.replace("Ordered l", "Ordered nothing"), "fail")] {
        let project = project(&test);
        let imported = project.surefoot("import tests/order.spec.ts");
        assert_eq!(
            (imported.code, imported.out.as_str(), imported.err.as_str()),
            (Some(0), "wrote tests/order.md\n", "")
        );
        assert_eq!(project.run("tests --no-pictures").field("verdict"), [verdict]);
    }
}

#[test]
fn a_marked_line_keeps_a_journey_from_running_even_with_a_planner() {
    let project = project(&TEST.replace("  await expect", "  await page.mouse.wheel(0, 9);\n  await expect"));
    let imported = project.surefoot("import tests/order.spec.ts");
    assert!(imported.err.contains("tests/order.spec.ts:7: no step does what mouse.wheel does"), "{imported:?}");
    let model = crate::model::Model::saying(Vec::new()).serve(&project, "");
    let ran = project.run("tests");
    assert!(ran.code == Some(2) && ran.err.contains("step 4 is still to be written"), "{ran:?}");
    assert!(model.requests().is_empty());

    let journey = project.read("tests/order.md");
    project
        .write("tests/order.md", journey.lines().filter(|line| !line.contains("TODO")).collect::<Vec<_>>().join("\n"));
    assert_eq!(project.run("tests").field("verdict"), ["pass"]);
}

#[test]
fn a_journey_is_replaced_only_on_request() {
    let project = project(TEST);
    project.write("tests/first.spec.js", TEST);
    project.write("tests/order.md", "mine");
    let refused = project.surefoot("import tests/first.spec.js tests/order.spec.ts");
    assert!(refused.code == Some(2) && refused.err.contains("tests/order.md exists"), "{refused:?}");
    assert!(project.read("tests/order.md") == "mine" && !project.path().join("tests/first.md").exists());
    assert_eq!(project.surefoot("import tests/order.spec.ts --force").out, "wrote tests/order.md\n");
    assert_eq!(project.surefoot("import tests/order.spec.ts").out, "kept  tests/order.md\n");
}

#[test]
fn a_test_as_windows_saves_it_gives_the_same_journey() {
    let project = project(TEST);
    let wide = format!("\u{feff}{}", TEST.replace('\n', "\r\n"));
    project.write("windows/order.spec.ts", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(project.surefoot("import tests/order.spec.ts windows/order.spec.ts").code, Some(0));
    assert_eq!(project.read("windows/order.md"), project.read("tests/order.md"));
}

#[test]
fn an_upload_is_found_from_another_folder() {
    let project = project("test('a', async ({ page }) => page.getByLabel('File').setInputFiles('files/a.txt'));");
    project.write("files/a.txt", "a");
    project.surefoot("import tests/order.spec.ts --out journeys/new");
    assert!(project.read("journeys/new/order.md").contains("1. Upload \"../../files/a.txt\" to \"File\""));
    assert_eq!(project.surefoot("check journeys").code, Some(0));
}
