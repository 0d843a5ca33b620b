//! What an exported test declares, each only if its steps use it.

/// The text that shows a use, and the declaration.
type Helper = (&'static str, &'static str);

/// Declarations for above the test, parted by blank lines. Each uses only those before it.
pub const FUNCTIONS: &str = include_str!("helpers.js");

/// At the start of the test.
const STATE: &[Helper] = &[
    ("values", "const values = { unique: Math.random().toString(36).slice(2, 10).padEnd(8, '0') };"),
    ("since: began", "const began = Date.now();"),
    ("answer = await", "let answer;"),
    ("downloads.", "const downloads = [];\npage.on('download', (download) => downloads.push(download));"),
    ("responses.", "const responses = [];\ncontext.on('response', (response) => responses.push(response));"),
    (
        "(problems)",
        "const problems = [];
context.on('weberror', (error) => problems.push(error.error().message));
context.on('response', (response) => response.status() >= 500 && problems.push(response.url()));",
    ),
];

pub(super) fn state(code: &str) -> String {
    STATE
        .iter()
        .filter(|(mention, _)| code.contains(mention))
        .map(|(_, declaration)| format!("{declaration}\n"))
        .collect()
}

/// The functions that `code` needs, itself or through others.
pub(super) fn functions(code: &str) -> String {
    FUNCTIONS.trim_end().rsplit("\n\n").fold(String::new(), |later, declaration| {
        let name = declaration.lines().find_map(|line| line.strip_prefix("const ")?.split(' ').next());
        let is_used = name.is_some_and(|name| calls(code, name) || calls(&later, name));
        if is_used { format!("\n{declaration}\n{later}") } else { later }
    })
}

fn calls(code: &str, name: &str) -> bool {
    let continues_a_name = |before: char| before.is_alphanumeric() || before == '.';
    code.match_indices(&format!("{name}("))
        .any(|(start, _)| !code[..start].ends_with(continues_a_name) || code[..start].ends_with("..."))
}
