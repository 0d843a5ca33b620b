//! What an exported test declares, each only if its steps use it.

/// The text that shows a use, and the declaration.
type Helper = (&'static str, &'static str);

/// Above the test.
pub(super) const FUNCTIONS: &[Helper] = &[
    ("text(", "const text = (root, words) => root.getByText(words).filter({ visible: true });"),
    (
        "field(",
        "const field = (root, name) => root.getByLabel(name).or(root.getByPlaceholder(name)).filter({ visible: true });",
    ),
    (
        "control(",
        "const control = (root, name) => root.getByText(name).or(root.getByLabel(name)).filter({ visible: true });",
    ),
    ("dialog(", "const dialog = (root) => root.getByRole('dialog').or(root.getByRole('alertdialog')).last();"),
    ("row(", "const row = (root, hasText) => root.locator('tr, [role=row], li').filter({ hasText }).last();"),
    (
        "bodyRows(",
        "const bodyRows = (root) => root.locator(':is(tr, [role=row]):has(td, [role=cell], [role=gridcell]):visible');",
    ),
    (
        "group(",
        "const group = (root, role, name) => root.getByRole(role, { name })
  .or(root.getByRole('heading', { name }).locator('xpath=ancestor::*[self::section or self::form][1]'))
  .last();",
    ),
    (
        "column(",
        "async function column(root, name) {
  const header = root.locator('xpath=/*|ancestor::table').first().getByRole('columnheader', { name }).first();
  return root.locator(`td:nth-child(${await header.evaluate((cell) => cell.cellIndex + 1)})`);
}",
    ),
    (
        "select(",
        "async function select(list, options) {
  if (await list.evaluate((element) => element.localName === 'select')) return list.selectOption(options);
  await list.click({ force: true });
  for (const name of options) await list.page().getByRole('option', { name }).first().click();
}",
    ),
    (
        "upload(",
        "async function upload(opener, files) {
  const [chooser] = await Promise.all([opener.page().waitForEvent('filechooser'), opener.click()]);
  await chooser.setFiles(files);
}",
    ),
];

/// At the start of the test.
pub(super) const STATE: &[Helper] = &[
    ("values", "const values = { unique: Math.random().toString(36).slice(2, 10).padEnd(8, '0') };"),
    ("downloads.", "const downloads = [];\npage.on('download', (download) => downloads.push(download));"),
    ("responses.", "const responses = [];\ncontext.on('response', (response) => responses.push(response));"),
    (
        "(problems)",
        "const problems = [];
context.on('weberror', (error) => problems.push(error.error().message));
context.on('response', (response) => response.status() >= 500 && problems.push(response.url()));",
    ),
];

pub(super) fn used(helpers: &[Helper], code: &str) -> String {
    helpers
        .iter()
        .filter(|(mention, _)| code.contains(mention))
        .map(|(_, declaration)| format!("{declaration}\n"))
        .collect()
}
