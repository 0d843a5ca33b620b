mod round_trip;
mod statements;

use std::path::Path;

use surefoot_journey::variables::substitute;
use surefoot_journey::{Action, Intent};
use surefoot_protocol::Locator;

use crate::{Imported, import};

fn files(source: &str) -> Vec<Imported> {
    import(Path::new("shop.spec.ts"), source, Path::new("")).unwrap()
}

fn in_a_test(body: &str) -> String {
    format!(
        "import {{ test, expect }} from '@playwright/test';\ntest('test', async ({{ page, context, request }}) => {{\n{body}\n}});"
    )
}

/// A seeded stream of choices.
fn chooser(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |count| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % count
    }
}

#[test]
fn groups_hooks_and_settings_apply_to_each_test() {
    let imported = files(
        "import { test as it, expect, type Page } from '@playwright/test';
         const USER = { name: 'ada' } as const;
         async function signIn(page: Page, name: string = USER.name): Promise<void> {
           await page.getByLabel('Name').fill(name);
         }
         it.use({ locale: 'de-DE', viewport: { width: 800, height: 600 } });
         it.beforeEach(async ({ page }) => { await page.goto('https://shop.test'); await signIn(page); });
         it.describe('Cart', { tag: '@cart' }, () => {
           it.afterEach(async ({ page }) => page.getByText('Empty').click());
           for (const item of ['Anvil', 'Tongs']) {
             it(`*${item}*`, async ({ page }) => {
               await it.step('Always', async () => await page.getByText(item).click({ timeout: 20_000 }));
             });
           }
         });
         it.skip('later', async ({ page }) => { await page.reload(); });",
    );
    let names: Vec<_> = imported.iter().map(|file| file.file_name.as_str()).collect();
    assert_eq!(names, ["shop-cart-anvil.md", "shop-cart-tongs.md", "shop-later.md"]);
    let expected = "---\nlocale: de-DE\nviewport: 800x600\ntimeout: 20s\ntags: [\"cart\"]\n---\n# Cart: \\*Tongs\\*\n\n\
                    Imported from `shop.spec.ts`. The test's app was at `https://shop.test`.\n\n\
                    ## Setup\n1. Go to \"/\"\n2. Fill in \"Name\" with \"ada\"\n\n\
                    ## Always steps\n3. Click \"Tongs\"\n\n## Teardown\n4. Click \"Empty\"\n";
    assert_eq!(imported[1].text, expected);
    assert!(imported[2].text.contains("1. TODO: line 16: the test is skipped"), "{}", imported[2].text);
}

#[test]
fn a_script_that_drives_its_own_browser_is_one_journey() {
    let imported = files(
        "const { chromium } = require('playwright');
         (async () => {
           const browser = await chromium.launch({ headless: false });
           const context = await browser.newContext();
           const page = await context.newPage();
           await page.goto('http://localhost:3000/a');
           await page.close();
           await context.close();
           await browser.close();
         })();",
    );
    assert!(imported[0].text.ends_with("\n\n1. Go to \"/a\"\n"), "{imported:?}");
}

#[test]
fn what_applies_to_every_test_marks_each_and_no_test_goes_missing() {
    let imported = files(
        "test.use({ storageState: 'a.json', locale: 'fr-FR' });
         const unused = readFileSync('x');
         for (const row of parse(unused)) test(row.name, async () => {});
         test('one', async ({ page, shop }) => { await page.reload(); });",
    );
    let lines = |file: &Imported| file.marks.iter().map(|mark| mark.line).collect::<Vec<_>>();
    assert_eq!(imported.iter().map(lines).collect::<Vec<_>>(), [vec![1, 4], vec![3]], "{imported:?}");
    assert!(imported[0].text.contains("locale: fr-FR"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let doubling: String =
        (0..40).map(|n| format!("function f{n}() {{ f{0}(); f{0}(); f{0}(); f{0}(); }}", n + 1)).collect();
    for (source, cause) in [
        ("\n\ntest('a', () => {".into(), "shop.spec.ts:3: is not JavaScript or TypeScript"),
        ("export const a = 1;".into(), "has no Playwright test"),
        ("(".repeat(100_000), "nests brackets"),
        ("a<".repeat(100_000), "nests brackets"),
        ("!".repeat(100_000) + "a", "has no Playwright test"),
        ("a".repeat(2 << 20), "over the limit of 1 MiB"),
        (doubling + &in_a_test("f0();"), "computes too much"),
    ] {
        let error = import(Path::new("shop.spec.ts"), &source, Path::new("")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn any_text_stays_text_or_is_marked() {
    const PARTS: [&str; 24] = [
        "a",
        "b c",
        " ",
        "\"",
        "'",
        "`",
        "```",
        "\\",
        "{{",
        "}}",
        "{{unique}}",
        "“",
        "”",
        "\n",
        "\t",
        "1. ",
        "## ",
        "<!--",
        "-->",
        " with ",
        " in the dialog",
        "*",
        "é😀",
        "\r",
    ];
    let (mut choose, mut kept) = (chooser(7), 0);
    for _ in 0..300 {
        let [name, value] = [(); 2].map(|()| (0..=choose(5)).map(|_| PARTS[choose(PARTS.len())]).collect::<String>());
        let [written_name, written_value] = [&name, &value].map(|text| serde_json::Value::from(text.as_str()));
        let imported =
            files(&in_a_test(&format!("page.getByLabel({written_name}).fill({written_value}); page.reload();")));
        let Imported { text, marks, .. } = &imported[0];
        let journey = surefoot_journey::compile_goals(Path::new("j.md"), text.clone(), &|_| false);
        assert_eq!(journey.is_ok(), marks.is_empty(), "{text}");
        let Ok(journey) = journey else { continue };
        let [Intent::Act(Action::Fill { target, text: filled }), Intent::Act(Action::Reload)] =
            journey.steps.iter().map(|step| &step.intent).collect::<Vec<_>>()[..]
        else {
            panic!("{text}")
        };
        let Locator::Name(found) = &target.locator else { panic!("{text}") };
        let literal = |template: &str| substitute(template, |_| None).unwrap();
        assert_eq!(
            (literal(found), literal(filled), target.scopes.len()),
            (crate::words::spaced(&name), value, 0),
            "{text}"
        );
        kept += 1;
    }
    assert!(kept > 220, "only {kept} became steps");
}
