//! Each intent as JavaScript statements.

use super::locators::{Use, candidates, locator, number, plain, scoped, text, variable};
use super::{forms, indented, sequence};
use crate::{Action, Expectation, Intent, Journey, NetworkControl, Part, Requests, State};

pub(super) fn intent(step: &Intent, journey: &Journey) -> String {
    match step {
        Intent::Act(step) => action(step, journey),
        Intent::Expect(step) => expectation(step),
        Intent::Api(step) => super::api::statement(step),
        Intent::Remember { target, part: Part::Text, name } => {
            format!("{} = (await {}.innerText()).trim();", variable(name), locator(target, Use::Text))
        }
        Intent::Remember { target, part: Part::Value, name } => {
            format!("{} = await value({});", variable(name), locator(target, Use::Field))
        }
        Intent::If { condition, then } => {
            let test = match condition {
                Expectation::See(target) => format!("await seen({})", candidates(target, Use::Text)),
                Expectation::NotSee(target) => format!("!(await seen({}))", candidates(target, Use::Text)),
                other => format!("await (async () => {{ {} }})().then(() => true, () => false)", expectation(other)),
            };
            format!("if ({test}) {{\n{}}}", indented(&intent(then, journey)))
        }
        Intent::Ideally(inner) => {
            format!(
                "try {{\n{}}} catch (error) {{\n  console.warn(error.message);\n}}",
                indented(&intent(inner, journey))
            )
        }
        Intent::Goal(goal) if goal.locked.is_empty() => "throw new Error('This goal has no locked steps');".into(),
        Intent::Goal(goal) => goal.locked.iter().map(|step| intent(&step.intent, journey) + "\n").collect(),
        Intent::Do { journey: Some(inner), with, .. } => forms::included(sequence(inner, ""), with, inner, journey),
        Intent::Do { journey: None, .. } => String::new(),
        Intent::As { person, then } => forms::done_by(&text(person), &intent(then, journey)),
        Intent::ContinueAs(person) => format!("await continueAs({});", text(person)),
        Intent::Evaluate(step) => forms::evaluation(step),
        Intent::Run(step) => forms::program(step, journey),
        Intent::Mail(step) => forms::mail(step),
    }
}

fn list(texts: impl Iterator<Item = String>) -> String {
    format!("[{}]", texts.map(|item| text(&item)).collect::<Vec<_>>().join(", "))
}

fn action(action: &Action, journey: &Journey) -> String {
    let control = |target, call: &str| format!("await {}.{call};", locator(target, Use::Control));
    let field = |target, call: &str| format!("await {}.{call};", locator(target, Use::Field));
    match action {
        Action::GoTo(url) => format!("await page.goto({});", text(url)),
        Action::Back => "await page.goBack();".into(),
        Action::Forward => "await page.goForward();".into(),
        Action::Reload => "await page.reload();".into(),
        Action::Click(target) => format!("await click({});", candidates(target, Use::Control)),
        Action::DoubleClick(target) => control(target, "dblclick()"),
        Action::RightClick(target) => control(target, "click({ button: 'right' })"),
        Action::Hover(target) => control(target, "hover()"),
        Action::Fill { target, text: value } => field(target, &format!("fill({})", text(value))),
        Action::Type { target, text: value } => {
            format!("{}\nawait page.keyboard.type({});", field(target, "press('ControlOrMeta+End')"), text(value))
        }
        Action::Select { target, options } => {
            format!("await select({}, {});", locator(target, Use::Field), list(options.iter().cloned()),)
        }
        Action::SetChecked { target, checked } => {
            format!("await setChecked({}, {checked});", locator(target, Use::Field))
        }
        Action::Upload { target, files } => format!(
            "await upload({}, {});",
            locator(target, Use::Upload),
            list(files.iter().map(|file| journey.folder().join(file).display().to_string())),
        ),
        Action::Press(key) => format!("await page.keyboard.press({});", text(key)),
        Action::Drag { from, to, at } => {
            let position = at.map(|(x, y)| format!(", {{ x: {x}, y: {y} }}")).unwrap_or_default();
            format!("await drag({}, {}{position});", locator(from, Use::Control), locator(to, Use::Control))
        }
        Action::ScrollTo(target) => control(target, "scrollIntoViewIfNeeded()"),
        Action::LeaveField => "await page.locator(':focus').blur();".into(),
        Action::AnswerDialog { accept: false, .. } => "page.once('dialog', (dialog) => dialog.dismiss());".into(),
        Action::AnswerDialog { text: answer, .. } => {
            format!(
                "page.once('dialog', (dialog) => dialog.accept({}));",
                answer.as_deref().map(text).unwrap_or_default()
            )
        }
        Action::SwitchToNewTab => {
            "await expect.poll(() => context.pages().at(-1) !== page).toBe(true);\npage = context.pages().at(-1);"
                .into()
        }
        Action::SwitchToFirstTab => "page = context.pages()[0];".into(),
        Action::SwitchToTab(number) => format!(
            "await expect.poll(() => context.pages().length).toBeGreaterThanOrEqual({number});\npage = context.pages()[{}];",
            number - 1
        ),
        Action::CloseTab => "await page.close();\npage = context.pages().at(-1);".into(),
        Action::Wait(duration) => format!("await page.clock.runFor({});", duration.as_millis()),
        Action::Network(control) => network(control),
    }
}

fn network(control: &NetworkControl) -> String {
    let intercept = |Requests { method, url }: &Requests, handler: &str| {
        let method = method.as_deref().map_or("null".into(), plain);
        format!("await intercept(context, {method}, {}, (route) => {handler});", text(url))
    };
    match control {
        NetworkControl::Stub { requests, status, body } => {
            intercept(requests, &format!("stub(route, {status}, {})", text(body)))
        }
        NetworkControl::Fail(requests) => intercept(requests, "route.abort()"),
        NetworkControl::Delay { requests, by } => intercept(
            requests,
            &format!("void setTimeout(() => route.continue().catch(() => {{}}), {})", by.as_millis()),
        ),
        NetworkControl::Restore(requests) => intercept(requests, "route.continue()"),
        NetworkControl::RestoreAll => "await context.unrouteAll();\nawait context.setOffline(false);".into(),
        NetworkControl::Offline(offline) => format!("await context.setOffline({offline});"),
    }
}

fn expectation(expectation: &Expectation) -> String {
    let check = |target, purpose, matcher: &str| format!("await expect({}).{matcher};", locator(target, purpose));
    let sight = |target, wanted| {
        format!("await expect.poll(async () => seen({})).toBe({wanted});", candidates(target, Use::Text))
    };
    match expectation {
        Expectation::See(target) | Expectation::BrieflySee(target) => sight(target, true),
        Expectation::NotSee(target) | Expectation::NeverSee(target) | Expectation::Disappear(target) => {
            sight(target, false)
        }
        Expectation::Has { target, part: Part::Text, expected } => {
            check(target, Use::Text, &format!("toHaveText({}, {{ ignoreCase: true }})", text(expected)))
        }
        Expectation::Has { target, expected, .. } => {
            format!("await expect.poll(async () => value({})).toBe({});", locator(target, Use::Field), text(expected))
        }
        Expectation::InRange { target, least, most } => {
            let read = "(element) => parseFloat(String(element.value ?? element.innerText).replace(/[^\\d.-]/g, ''))";
            let amount = format!("await expect.poll(async () => {}.evaluate({read}))", locator(target, Use::Control));
            let bounds = [(least, "toBeGreaterThanOrEqual"), (most, "toBeLessThanOrEqual")];
            bounds
                .iter()
                .filter_map(|(bound, matcher)| Some(format!("{amount}.{matcher}({});\n", number(bound.as_ref()?))))
                .collect()
        }
        Expectation::State { target, state, wanted } => {
            let (purpose, matcher) = state_matcher(*state);
            check(target, purpose, &format!("{}{matcher}", if *wanted { "" } else { "not." }))
        }
        Expectation::UrlContains(part) => format!("await expect.poll(() => page.url()).toContain({});", text(part)),
        Expectation::UrlLacks(part) => format!("await expect.poll(() => page.url()).not.toContain({});", text(part)),
        Expectation::UrlIs(address) => format!("await expect(page).toHaveURL({});", text(address)),
        Expectation::TitleIs(title) => format!("await expect(page).toHaveTitle({});", text(title)),
        Expectation::Accessible { scopes } => {
            format!("await expect.poll(async () => accessibilityProblems({})).toEqual([]);", scoped(scopes))
        }
        Expectation::TitleContains(part) => format!("await expect.poll(() => page.title()).toContain({});", text(part)),
        Expectation::Rows { count, scopes } => {
            format!("await expect.poll(async () => bodyRows({})).toBe({});", scoped(scopes), number(count))
        }
        Expectation::Visual(visual) => super::visual::expectation(visual),
        Expectation::Download { name, containing } => download(name, containing.as_deref()),
        Expectation::Request { method, url, status } => format!(
            "await expect.poll(() => responses.some((r) => r.request().method() === {} && r.url().includes({}){})).toBe(true);",
            plain(method),
            text(url),
            status.as_ref().map(|status| format!(" && r.status() === {}", number(status))).unwrap_or_default(),
        ),
    }
}

fn state_matcher(state: State) -> (Use, &'static str) {
    match state {
        State::Disabled => (Use::Control, "toBeDisabled()"),
        State::Checked => (Use::Field, "toBeChecked()"),
        State::Focused => (Use::Control, "toBeFocused()"),
        State::Invalid => (Use::Field, "toHaveJSProperty('validity.valid', false)"),
        State::Selected => (Use::Control, "toHaveAttribute('aria-selected', 'true')"),
        State::Expanded => (Use::Control, "toHaveAttribute('aria-expanded', 'true')"),
    }
}

fn download(name: &str, containing: Option<&str>) -> String {
    let matches = match name.contains('*') {
        true => format!("new RegExp({}).test(d.suggestedFilename())", text(&format!("^{}$", name.replace('*', ".*")))),
        false => format!("d.suggestedFilename() === {}", text(name)),
    };
    let find = format!("downloads.findLast((d) => {matches})");
    let content = containing
        .map(|part| format!("\nexpect(await readFile(await {find}.path(), 'utf8')).toContain({});", text(part)));
    format!("await expect.poll(() => {find}).toBeTruthy();{}", content.unwrap_or_default())
}
