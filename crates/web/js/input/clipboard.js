// The asynchronous clipboard. Its content is `agent.clipboard`, which copy and paste share.
// https://w3c.github.io/clipboard-apis/#async-clipboard-api
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget } = require('../events/event-target.js');

/** @typedef {import('./data-transfer.js').Entry} Entry */

/** @type {Slot<Map<string, unknown>>} */
const representations = slot('ClipboardItem');

/** @returns {Promise<void>} */
const nextTask = () => new Promise((resolve) => queueTask(resolve));
/** @returns {Entry[]} */
const content = () => agent.clipboard ?? [];

/**
 * @param {Map<string, unknown>} item
 * @param {string} type
 */
async function bytesIn(item, type) {
  const data = await item.get(type);
  return require('../file/blob.js').bytesOf(data) ?? native.encode(String(data));
}

class ClipboardItem {
  /** @param {Record<string, unknown>} items */
  constructor(items) {
    if (representations.set(this, new Map(Object.entries(items))).size === 0)
      throw new TypeError('Empty dictionary argument');
  }

  get types() {
    return Object.freeze([...representations(this).keys()]);
  }

  /** @param {string} type */
  async getType(type) {
    if (!representations(this).has(type)) throw domError('NotFoundError', 'The type was not found');
    return require('../file/blob.js').makeBlob(await bytesIn(representations(this), type), type);
  }

  /** @param {string} type */
  static supports(type) {
    return ['text/plain', 'text/html', 'image/png', 'image/svg+xml'].includes(type);
  }
}

class Clipboard extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  async read() {
    await nextTask();
    return content().length > 0
      ? [new ClipboardItem(Object.fromEntries(content().map(({ type, data }) => [type, data])))]
      : [];
  }

  async readText() {
    await nextTask();
    return content().find(({ type }) => type === 'text/plain')?.data ?? '';
  }

  /** @param {ClipboardItem[]} items */
  async write([first]) {
    const item = first ? representations(first) : new Map();
    const entries = [];
    for (const type of item.keys()) {
      const bytes = await bytesIn(item, type);
      const data = type.startsWith('text/')
        ? native.decode(bytes, 'utf-8')
        : require('../file/blob.js').makeFile(bytes, 'image.png', type);
      entries.push({ type, data });
    }
    agent.clipboard = entries;
    await nextTask();
  }

  /** @param {string} text */
  async writeText(text) {
    agent.clipboard = [{ type: 'text/plain', data: String(text) }];
    await nextTask();
  }
}

expose({ Clipboard, ClipboardItem });

module.exports = { clipboard: Reflect.construct(EventTarget, [], Clipboard) };
