// Lays two observations of a page side by side. docs/compare.md says how agreement is counted.

const INTERACTIVE = new Set(
  `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider
   spinbutton switch tab textbox treeitem`.split(/\s+/),
);
/** In pixels. Fonts differ, so smaller differences are expected. */
const BOX_TOLERANCE = 8;

/** Hides what differs between any two runs. @param {Side} side @returns {(text: string) => string} */
export const masker = (side) => (text) =>
  text
    .replaceAll(side.origin, '')
    .replaceAll(side.unique, '{{unique}}')
    .replace(/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]*\d)[\da-f]{7,}\b/gi, '{{id}}')
    .replace(/\b(?=[a-z]*\d)[a-z\d]{20,}\b/gi, '{{id}}')
    .replace(/\b\d+ ?ms\b/g, '{{duration}}')
    .replace(/\b\d\d?:\d\d(:\d\d)?/g, '{{time}}')
    .replace(/\b((\d+|a|a few) (seconds?|minutes?) ago|now)\b/g, '{{lately}}')
    .replace(/[\s\uE000-\uF8FF\u200B-\u200F\uFEFF]+/g, ' ')
    .trim();

/** @param {string} path */
const parentOf = (path) => path.slice(0, path.lastIndexOf('/')).replace(/\/#shadow$/, '');

/** @param {string} path @param {View[]} views */
function mention(path, views) {
  const label = (/** @type {string} */ at) => views.map((view) => view.elements.get(at)?.label).find(Boolean) ?? '';
  return `${label(parentOf(path))}${label(path)} …/${path.split('/').slice(-4).join('/')}`;
}

/** Journeys ignore case, so `text-transform` does not count. @param {View} view @param {Meaning} meaning */
const nameOf = (view, meaning) => view.mask(meaning.name).toLowerCase();

/** @param {View} view @param {string} path */
function describe(view, path) {
  const meaning = view.meanings.get(path);
  const visible = view.elements.get(path)?.visible;
  if (!meaning) return view.elements.has(path) ? 'not exposed' : 'absent';
  return `${meaning.role} "${nameOf(view, meaning)}"${visible === false ? ' (not visible)' : ''}`;
}

/**
 * A record of each interactive element of either side, the same for as long as the element stays the same.
 * @param {View} ours @param {View} theirs @returns {(Difference & { key: string })[]}
 */
export function controls(ours, theirs) {
  const all = [...ours.meanings, ...theirs.meanings].filter(([, { role }]) => INTERACTIVE.has(role));
  const isNativeOption = (/** @type {string} */ path) => /\/option(\[\d+\])?$/.test(path);
  return [...new Set(all.map(([path]) => path))]
    .filter((path) => !isNativeOption(path))
    .map((path) => {
      const [a, b] = [ours, theirs].map((view) => describe(view, path));
      const [x, y] = [ours, theirs].map((view) => view.meanings.get(path));
      const naming = x && y && nameOf(ours, x) !== nameOf(theirs, y) ? 'name' : 'visibility';
      const kind = a === b ? 'agreed' : !x || !y ? 'presence' : x.role !== y.role ? 'role' : naming;
      return { kind, key: `${path} ${a} ${b}`, text: `${a} ≠ ${b}  ${mention(path, [ours, theirs])}` };
    });
}

/** @param {View} ours @param {View} theirs @returns {Generator<Difference>} */
function* tree(ours, theirs) {
  for (const [here, there, browser] of /** @type {const} */ ([
    [ours, theirs, 'Surefoot'],
    [theirs, ours, 'Chromium'],
  ])) {
    for (const path of here.elements.keys()) {
      if (there.elements.has(path) || !there.elements.has(parentOf(path))) continue;
      yield { kind: 'DOM', text: `only in ${browser}: ${mention(path, [here])}`, weight: 1 };
    }
  }
  for (const [path, a] of ours.elements) {
    const b = theirs.elements.get(path);
    if (!b) continue;
    const [x, y] = [ours.mask(a.text), theirs.mask(b.text)];
    if (x !== y)
      yield { kind: 'DOM', text: `text "${x.slice(0, 60)}" ≠ "${y.slice(0, 60)}"  ${mention(path, [ours])}` };
    // Ids are often generated, so the attributes that refer to them are left out.
    const words = (/** @type {string} */ text) =>
      text.split(' ').filter((word) => !/^aria-(controls|owns|\w+by|activedescendant)=/.test(word));
    const [p, q] = [words(ours.mask(a.attributes)), words(theirs.mask(b.attributes))];
    const [extra, lacking] = [p.filter((word) => !q.includes(word)), q.filter((word) => !p.includes(word))];
    if (extra.length || lacking.length)
      yield { kind: 'DOM', text: `[${extra}] ≠ [${lacking}]  ${mention(path, [ours])}` };
  }
}

/** Only the innermost elements whose size is off, and those that are misplaced in a parent of the right size. @param {View} ours @param {View} theirs @returns {Generator<Difference>} */
function* boxes(ours, theirs) {
  /** @param {string} path */
  const errors = (path) => {
    const [a, b] = [ours, theirs].map((view) => view.elements.get(path)?.box);
    return a && b ? a.map((value, index) => value - b[index]) : [0, 0, 0, 0];
  };
  const sizeError = (/** @type {string} */ path) => Math.max(...errors(path).slice(2).map(Math.abs));
  const shown = [...theirs.elements.keys()].filter((path) => [ours, theirs].some((v) => v.elements.get(path)?.visible));
  const holders = new Set(shown.filter((path) => sizeError(path) > BOX_TOLERANCE).map(parentOf));
  for (const path of shown) {
    const [own, outer] = [errors(path), errors(parentOf(path))];
    const shift = Math.max(...[0, 1].map((axis) => Math.min(Math.abs(own[axis]), Math.abs(own[axis] - outer[axis]))));
    const weight = Math.max(holders.has(path) ? 0 : sizeError(path), holders.has(parentOf(path)) ? 0 : shift);
    if (weight <= BOX_TOLERANCE) continue;
    const [a, b] = [ours, theirs].map((view) => view.elements.get(path).box.map(Math.round).join(' '));
    yield { kind: 'box', text: `${a} ≠ ${b}  ${mention(path, [theirs])}`, weight };
  }
}

/** @param {string} kind @param {string[]} ours @param {string[]} theirs @returns {Difference[]} */
const unshared = (kind, ours, theirs) => [
  ...ours.filter((item) => !theirs.includes(item)).map((item) => ({ kind, text: `only in Surefoot: ${item}` })),
  ...theirs.filter((item) => !ours.includes(item)).map((item) => ({ kind, text: `only in Chromium: ${item}` })),
];

/** Without queries, which often hold times, and without what only painting needs. @param {View} view */
const requestsOf = (view) =>
  view.requests
    .filter(([, url, status]) => status && url.startsWith('http'))
    .map(([method, url, status]) => `${method} ${view.mask(url.split(/[?#]/)[0])} ${status === 304 ? 200 : status}`)
    .filter((request) => !/\.(woff2?|ttf|eot|ico|png|svg|gif|jpe?g|webp) \d+$/.test(request));

/** All but the interactive elements. @param {View} ours @param {View} theirs @returns {Difference[]} */
export const surroundings = (ours, theirs) => [
  ...unshared('address', [ours.mask(ours.url)], [theirs.mask(theirs.url)]),
  ...unshared(
    'exception',
    .../** @type {[string[], string[]]} */ (
      [ours, theirs].map((view) =>
        view.exceptions.map((message) =>
          view.mask(message).replace(/^(Uncaught )?(\(in promise\) )?(\w*Error: )?/, ''),
        ),
      )
    ),
  ),
  ...unshared('request', requestsOf(ours), requestsOf(theirs)),
  ...tree(ours, theirs),
  ...boxes(ours, theirs),
];
