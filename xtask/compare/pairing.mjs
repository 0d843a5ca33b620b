// Decides which of Chromium's elements is which of Surefoot's. It goes by the markup alone, never by role or name.

/** @typedef {{ path: string, tag: string, children: Branch[], marks?: Set<string> }} Branch */

/** @param {View} view @returns {Branch} */
function treeOf(view) {
  /** @type {Map<string, Branch>} */
  const branches = new Map([['', { path: '', tag: '', children: [] }]]);
  /** @param {string} path @returns {Branch} */
  function branchAt(path) {
    if (!branches.has(path)) {
      const cut = path.lastIndexOf('/');
      branches.set(path, { path, tag: path.slice(cut + 1).replace(/\[\d+\]$/, ''), children: [] });
      branchAt(path.slice(0, cut)).children.push(branches.get(path));
    }
    return branches.get(path);
  }
  for (const path of [...view.elements.keys(), ...view.meanings.keys()]) branchAt(path);
  return branches.get('');
}

/** The start tags and texts in a branch. @param {View} view @param {Branch} branch @returns {Set<string>} */
function marksOf(view, branch) {
  const { label = '', text = '' } = view.elements.get(branch.path) ?? {};
  const inner = () => branch.children.flatMap((child) => [...marksOf(view, child)]);
  return (branch.marks ??= new Set([label, view.mask(text), ...inner()]));
}

/**
 * The pairs, in order, that are most alike in all. Where the lists are equal, that is each with its counterpart.
 * @template T @param {T[]} ours @param {T[]} theirs @param {(a: T, b: T) => number} likeness Above zero.
 * @returns {Map<T, T>} Ours for each of theirs that has one.
 */
function align(ours, theirs, likeness) {
  const best = Array.from({ length: ours.length + 1 }, () => new Float64Array(theirs.length + 1));
  const paired = (/** @type {number} */ i, /** @type {number} */ j) =>
    likeness(ours[i], theirs[j]) + best[i + 1][j + 1];
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) best[i][j] = Math.max(paired(i, j), best[i + 1][j], best[i][j + 1]);
  }
  const pairs = new Map();
  for (let i = 0, j = 0; i < ours.length && j < theirs.length;) {
    if (best[i][j] === paired(i, j)) pairs.set(theirs[j++], ours[i++]);
    else if (best[i][j] === best[i + 1][j]) i++;
    else j++;
  }
  return pairs;
}

/**
 * Chromium's view under Surefoot's paths, so that an element on one side only does not displace those after it.
 * @param {View} ours @param {View} theirs @returns {View}
 */
export function paired(ours, theirs) {
  /** @param {Branch} a @param {Branch} b */
  function likeness(a, b) {
    const [x, y] = [marksOf(ours, a), marksOf(theirs, b)];
    const shared = [...x].filter((mark) => y.has(mark)).length;
    return 0.01 + shared / (x.size + y.size - shared);
  }
  /** @type {Map<string, string>} */
  const paths = new Map();
  /** @param {Branch | undefined} a @param {Branch} b @param {string} path */
  function visit(a, b, path) {
    paths.set(b.path, path);
    for (const tag of new Set(b.children.map((child) => child.tag))) {
      const [here, there] = [a?.children ?? [], b.children].map((all) => all.filter((child) => child.tag === tag));
      const pairs = align(here, there, here.length * there.length > 1 ? likeness : () => 1);
      let last = Math.max(here.length, ...here.map((child) => Number(/\[(\d+)\]$/.exec(child.path)?.[1] ?? 1)));
      for (const child of there) {
        const match = pairs.get(child);
        visit(match, child, match?.path ?? `${path}/${tag}${++last > 1 ? `[${last}]` : ''}`);
      }
    }
  }
  visit(treeOf(ours), treeOf(theirs), '');
  /** @template T @param {Map<string, T>} map */
  const moved = (map) => new Map([...map].map(([path, value]) => [paths.get(path), value]));
  return { ...theirs, elements: moved(theirs.elements), meanings: moved(theirs.meanings) };
}
