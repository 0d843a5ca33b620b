//! Writes a journey as a Playwright test.
//!
//! Playwright has no notion of a settled page, so the test is a close reading
//! of the journey, not an exact one.

mod api;
mod forms;
mod helpers;
mod locators;
mod statements;
mod visual;

pub use self::helpers::FUNCTIONS as HELPERS;
use self::locators::text;
use crate::{Intent, Journey, Section, Step};

/// A test for each of its rows.
pub fn export(journey: &Journey) -> String {
    let mut rows = journey.each_row().into_iter().map(|row| preamble_and_test(&row));
    // Rows differ only in their values, so they need the same helpers.
    let (preamble, first) = rows.next().unwrap_or_default();
    rows.fold(preamble + &first, |all, (_, test)| all + &test)
}

fn preamble_and_test(journey: &Journey) -> (String, String) {
    let settings = &journey.settings;
    let body = body(journey);
    let (functions, state) = (helpers::functions(&body), helpers::state(&body));
    let clock = match settings.clock {
        Some(time) => format!("await page.clock.install({{ time: {time} }});\n"),
        None if body.contains("page.clock.") => "await page.clock.install();\n".into(),
        None => String::new(),
    };
    let timeout = settings.timeout.as_millis();
    let setup = format!("context.setDefaultTimeout({timeout});\n{state}{clock}");
    let (setup, device) = (format!("{setup}{}", forms::people(&body, &setup, settings)), forms::device(settings));
    let functions = forms::with_taps(functions, settings);
    let tags: Vec<_> = settings.tags.iter().map(|tag| text(&format!("@{tag}"))).collect();
    let tags = if tags.is_empty() { String::new() } else { format!("{{ tag: [{}] }}, ", tags.join(", ")) };
    let files = if body.contains("readFile(") { "import { readFile } from 'node:fs/promises';\n" } else { "" };
    let crypto = if functions.contains("createHmac(") { "import { createHmac } from 'node:crypto';\n" } else { "" };
    let ((width, height), locale, zone) = (settings.viewport, text(&settings.locale), text(&settings.timezone));
    let preamble = format!(
        "// Exported from {}. Set `baseURL` in playwright.config.\n\
         {crypto}{files}import {{ expect as baseExpect, test }} from '@playwright/test';\n\n\
         const expect = baseExpect.configure({{ timeout: {timeout} }});\n\
         test.use({{ viewport: {{ width: {width}, height: {height} }}, locale: {locale}, timezoneId: {zone}{device} }});\n\
         {functions}",
        journey.path.file_name().unwrap_or_default().to_string_lossy(),
    );
    let (title, code) = (locators::plain(&journey.title), indented(&format!("{setup}\n{body}")));
    (preamble, format!("\ntest({title}, {tags}async ({{ page, context }}) => {{\n{code}}});\n"))
}

fn body(journey: &Journey) -> String {
    let rules: String = journey
        .section(Section::Recovery)
        .chain(journey.section(Section::Always))
        .map(|rule| titled(rule, journey))
        .collect();
    let guard = rules + if journey.settings.strict { "expect(problems).toEqual([]);\n" } else { "" };
    let (declaration, call) = match guard.is_empty() {
        true => (String::new(), ""),
        false => (format!("async function afterAction() {{\n{}}}\n\n", indented(&guard)), "await afterAction();\n"),
    };
    let steps = sequence(journey, call);
    let teardown: String = journey.section(Section::Teardown).map(|step| titled(step, journey)).collect();
    let returns = !teardown.is_empty() && steps.contains("await continueAs(");
    let teardown = if returns { format!("await continueAs('');\n{teardown}") } else { teardown };
    match teardown.is_empty() {
        true => declaration + &steps,
        false => format!("{declaration}try {{\n{}}} finally {{\n{}}}\n", indented(&steps), indented(&teardown)),
    }
}

/// `after_action` follows each step that may change the page.
fn sequence(journey: &Journey, after_action: &str) -> String {
    let fixtures = &journey.settings.fixtures;
    let mut waiting: Vec<_> = fixtures.iter().collect();
    let mut code = String::new();
    // A fixture comes after those that it uses.
    let is_ready = |value: &str, waiting: &[(&String, &String)]| {
        crate::variables::names(value).all(|used| waiting.iter().all(|(name, _)| **name != used))
    };
    while !waiting.is_empty() {
        let (name, value) =
            waiting.remove(waiting.iter().position(|(_, value)| is_ready(value, &waiting)).unwrap_or(0));
        code += &format!("{} ??= {};\n", locators::variable(name), text(value));
    }
    code.extend(journey.settings.entrypoint.iter().map(|url| format!("await page.goto({});\n", text(url))));
    for step in journey.sequence() {
        code += &titled(step, journey);
        code +=
            if matches!(step.intent.core(), Intent::Act(_) | Intent::Goal(_) | Intent::Do { .. } | Intent::Evaluate(_))
            {
                after_action
            } else {
                ""
            };
    }
    code
}

fn titled(step: &Step, journey: &Journey) -> String {
    let title = locators::plain(&format!("{}. {}", step.number, step.text));
    format!("await test.step({title}, async () => {{\n{}}});\n", indented(&statements::intent(&step.intent, journey)))
}

fn indented(code: &str) -> String {
    code.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") }).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_upload_finds_a_hidden_input() {
        let journey = "- Upload \"Cargo.toml\" to the element `input`";
        let test = super::export(&crate::compile("j.md".as_ref(), journey.into(), &|_| false).unwrap());
        assert!(test.contains("upload((await best(cssUploader(page, 'input')))"), "{test}");
        assert!(test.contains("const fileInputs = "), "{test}");
    }

    #[test]
    fn each_row_becomes_a_test() {
        let journey = "---\nrows: [{ name: Ada }, { name: O'Neil }]\n---\n- Click \"{{name}}\"";
        let test = super::export(&crate::compile("j.md".as_ref(), journey.into(), &|_| false).unwrap());
        let (first, second) = test.split_once("\ntest('j [row 2: O\\'Neil]'").unwrap();
        assert!(first.contains("values.name ??= 'Ada';") && second.contains("values.name ??= 'O\\'Neil';"), "{test}");
        assert_eq!(test.matches("const click = ").count(), 1);
    }

    #[test]
    fn steps_become_statements() {
        let journey = "---\nfixtures: { a: \"{{b}}!\", b: \"it's {{unique}}\" }\n---\n\
                       - Fill in \"Name\" in the dialog with \"{{secret.pin}}\"\n\
                       - Click the last \"Edit\" button in the row containing \"{{a}}\"\n\
                       - Expect 2 rows\n## Teardown\n- Reload\n- Stub PUT requests to \"/a\" with status 500\n- Go offline";
        let test =
            super::export(&crate::compile("j.md".as_ref(), journey.into(), &|name| name == "secret.pin").unwrap());
        for code in [
            "values.b ??= `it's ${values.unique}`;\n    values.a ??= `${values.b}!`;",
            "field(dialog(page), 'Name')",
            ".fill(process.env.SUREFOOT_SECRET_PIN);",
            "const whole = ",
            "const text = ",
            "await click(role(row(page, values.a), 'button', 'Edit'), -1);",
            "bodyRows(page)).toBe(2);",
            "const intercept = ",
            "const stub = ",
            "await intercept(context, 'PUT', '/a', (route) => stub(route, 500, ''));",
            "await context.setOffline(true);",
            "} finally {\n    await test.step('4. Reload', async () => {\n      await page.reload();",
        ] {
            assert!(test.contains(code), "{code} is not in {test}");
        }
    }
}
