//! API calls and the checks of their answers as JavaScript statements.

use super::locators::{number, plain, text, variable};
use crate::api::{AnswerTest, Api, Call, Escape, Template};
use crate::variables::Piece;

pub(super) fn statement(step: &Api) -> String {
    let picked = |path: &Option<String>| match path {
        Some(path) => format!("pick(await answer.json(), {})", text(path)),
        None => "await answer.text()".into(),
    };
    match step {
        Api::Call(call) => self::call(call),
        Api::Expect { path, test: AnswerTest::HasItems, expected } => {
            let list = if path.is_some() { picked(path) } else { "await answer.json()".into() };
            format!("expect({list}).toHaveLength({});", number(expected))
        }
        Api::Expect { path, test, expected } => {
            let (value, expected) = (picked(path), text(expected));
            match test {
                AnswerTest::Is => format!("expect(equals({value}, {expected})).toBe(true);"),
                _ => format!("expect(contains({value}, {expected})).toBe({});", *test == AnswerTest::Contains),
            }
        }
        Api::FileTicket { .. } => "// Only Surefoot files tickets.".into(),
        Api::Remember { path, name } => format!("{} = asText({});", variable(name), picked(path)),
    }
}

fn call(call: &Call) -> String {
    let implied = call.media_type().filter(|_| call.header("content-type").is_none());
    let headers = call.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let headers = headers.chain(implied.map(|media_type| ("Content-Type", media_type)));
    let headers: Vec<_> = headers.map(|(name, value)| format!("{}: {}", plain(name), text(value))).collect();
    let headers =
        if headers.is_empty() { String::new() } else { format!("  headers: {{ {} }},\n", headers.join(", ")) };
    let data = call.content().map(|body| format!("  data: Buffer.from({}),\n", joined(body))).unwrap_or_default();
    let check = match &call.status {
        Some(status) => format!("expect(answer.status()).toBe({});", number(status)),
        None => "expect(answer.ok(), `it answered ${answer.status()}`).toBe(true);".into(),
    };
    let (url, method) = (joined(call.address()), &call.method);
    format!(
        "answer = await page.request.fetch({url}, {{\n  method: '{method}',\n{headers}{data}  maxRedirects: 0,\n}});\n{check}"
    )
}

fn joined(template: Template) -> String {
    let part = |(piece, escape)| match (piece, escape) {
        (Piece::Text(text), _) => plain(text),
        (Piece::Variable(name), Escape::None) => variable(&name),
        (Piece::Variable(name), Escape::Segment) => format!("segment({})", variable(&name)),
        (Piece::Variable(name), Escape::Component) => format!("encodeURIComponent({})", variable(&name)),
        (Piece::Variable(name), Escape::InJsonString) => format!("JSON.stringify({}).slice(1, -1)", variable(&name)),
        (Piece::Variable(name), Escape::JsonValue) => format!("jsonValue({})", variable(&name)),
    };
    Some(template.into_iter().map(part).collect::<Vec<_>>().join(" + "))
        .filter(|code| !code.is_empty())
        .unwrap_or(plain(""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_call_keeps_its_values_text() {
        let journey = "- Call POST \"/a/{{unique}}?q={{unique}}\" with `{\"a\": \"{{unique}}\", \"b\": {{totp.x}}}`\n\
                       - Remember \"id\" from the answer as id\n- Expect the answer not to contain \"{{id}}\"";
        let journey = crate::compile("j.md".as_ref(), journey.into(), &|name| name == "totp.x").unwrap();
        let test = crate::playwright::export(&journey);
        for code in [
            "fetch('/a/' + segment(values.unique) + '?q=' + encodeURIComponent(values.unique), {",
            "JSON.stringify(values.unique).slice(1, -1) + '\", \"b\": ' + jsonValue(totp(process.env.SUREFOOT_SECRET_X))",
            "values.id = asText(pick(await answer.json(), 'id'));",
            "expect(contains(await answer.text(), values.id)).toBe(false);",
            "import { createHmac }",
            "const totp = ",
            "let answer;",
        ] {
            assert!(test.contains(code), "{code} is not in {test}");
        }
    }
}
