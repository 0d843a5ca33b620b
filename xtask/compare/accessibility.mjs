// Roles and names from Chromium's own accessibility tree.

/** Chromium's internal roles that have an ARIA role in Surefoot. @type {Record<string, string>} */
const ROLES = { image: 'img', Date: 'textbox', DateTime: 'textbox', InputTime: 'textbox', ColorWell: 'textbox' };

/**
 * @typedef {{ backendNodeId: number, localName: string, children?: DomNode[], shadowRoots?: DomNode[],
 *   shadowRootType?: string, contentDocument?: DomNode, frameId?: string }} DomNode
 */

/** @param {import('playwright-core').Page} page @returns {Promise<Map<string, Meaning>>} */
export async function meanings(page) {
  const session = await page.context().newCDPSession(page);
  /** @type {Map<number, string>} */
  const paths = new Map();
  /** @type {(string | undefined)[]} */
  const frames = [undefined];

  /** @param {DomNode} node @param {string} path */
  function visit(node, path) {
    if (node.localName) paths.set(node.backendNodeId, path);
    if (node.contentDocument) {
      frames.push(node.frameId);
      visit(node.contentDocument, path);
    }
    for (const root of node.shadowRoots ?? []) if (root.shadowRootType !== 'user-agent') visit(root, `${path}/#shadow`);
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const child of node.children ?? []) {
      const position = (counts.get(child.localName) ?? 0) + 1;
      counts.set(child.localName, position);
      visit(child, `${path}/${child.localName}${position > 1 ? `[${position}]` : ''}`);
    }
  }

  visit((await session.send('DOM.getDocument', { depth: -1, pierce: true })).root, '');
  /** @type {Map<string, Meaning>} */
  const found = new Map();
  await session.send('Accessibility.enable');
  for (const frameId of frames) {
    const { nodes } = await session.send('Accessibility.getFullAXTree', { frameId });
    for (const { ignored, backendDOMNodeId, role, name } of nodes) {
      const path = paths.get(backendDOMNodeId);
      if (path && !ignored) found.set(path, { role: ROLES[role.value] ?? role.value, name: name?.value ?? '' });
    }
  }
  // This drops the tree. One that is kept remembers what it met between two looks, such as focus under `aria-hidden`.
  await session.send('Accessibility.disable');
  await session.detach();
  return found;
}
