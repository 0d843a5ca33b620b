// https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { invoke, queueTask } = require('../core/loop.js');

/** @typedef {{ type: string, data: any }} Entry `data` is a string or a File. */
/** @typedef {{ items: Entry[], mode: 'write' | 'read' | 'protected', dropEffect: string, effectAllowed: string }} Store */

/** @type {Slot<{ store: Store, list: DataTransferItemList }>} */
const transfer = slot('DataTransfer');
/** @type {Slot<{ store: Store, indexed: number }>} */
const itemList = slot('DataTransferItemList');
/** @type {Slot<{ store: Store, entry: Entry }>} */
const item = slot('DataTransferItem');

const DROP_EFFECTS = ['none', 'copy', 'link', 'move'];
const ALLOWED_EFFECTS = [...DROP_EFFECTS, 'copyLink', 'copyMove', 'linkMove', 'all', 'uninitialized'];
const FORMAT_ALIASES = new Map([
  ['text', 'text/plain'],
  ['url', 'text/uri-list'],
]);

/** @param {Entry} entry */
const isText = (entry) => typeof entry.data === 'string';

/** @param {unknown} format */
function typeOf(format) {
  const lower = String(format).trim().toLowerCase();
  return FORMAT_ALIASES.get(lower) ?? lower;
}

/**
 * Makes the list's indexed properties mirror its store.
 * @param {any} list
 */
function reindex(list) {
  const state = itemList(list);
  const { store } = state;
  for (let i = store.items.length; i < state.indexed; i++) delete list[i];
  store.items.forEach((entry, i) => {
    if (item.peek(list[i])?.entry === entry) return;
    const value = Object.create(DataTransferItem.prototype);
    item.set(value, { store, entry });
    Object.defineProperty(list, i, { value, enumerable: true, configurable: true });
  });
  state.indexed = store.items.length;
  return list;
}

/**
 * @param {DataTransfer} dataTransfer
 * @param {Store} store
 */
function attach(dataTransfer, store) {
  const list = Object.create(DataTransferItemList.prototype);
  itemList.set(list, { store, indexed: 0 });
  transfer.set(dataTransfer, { store, list });
  return dataTransfer;
}

class DataTransfer {
  constructor() {
    attach(this, { items: [], mode: 'write', dropEffect: 'none', effectAllowed: 'none' });
  }

  get dropEffect() {
    return transfer(this).store.dropEffect;
  }

  set dropEffect(effect) {
    if (DROP_EFFECTS.includes(effect)) transfer(this).store.dropEffect = effect;
  }

  get effectAllowed() {
    return transfer(this).store.effectAllowed;
  }

  set effectAllowed(effect) {
    const { store } = transfer(this);
    if (store.mode === 'write' && ALLOWED_EFFECTS.includes(effect)) store.effectAllowed = effect;
  }

  get items() {
    return reindex(transfer(this).list);
  }

  get types() {
    const { items } = transfer(this).store;
    const types = items.filter(isText).map((entry) => entry.type);
    return Object.freeze(items.every(isText) ? types : [...types, 'Files']);
  }

  get files() {
    const { items, mode } = transfer(this).store;
    const files = mode === 'protected' ? [] : items.filter((entry) => !isText(entry));
    return require('../file/file-list.js').makeFileList(files.map((entry) => entry.data));
  }

  /** @param {string} format */
  getData(format) {
    const { items, mode } = transfer(this).store;
    if (mode === 'protected') return '';
    /** @type {string} */
    const data = items.find((entry) => isText(entry) && entry.type === typeOf(format))?.data ?? '';
    if (String(format).toLowerCase() !== 'url') return data;
    return data.split(/\r?\n/).find((line) => !line.startsWith('#')) ?? '';
  }

  /**
   * @param {string} format
   * @param {string} data
   */
  setData(format, data) {
    const { store } = transfer(this);
    if (store.mode !== 'write') return;
    const type = typeOf(format);
    store.items = [
      ...store.items.filter((entry) => !isText(entry) || entry.type !== type),
      { type, data: String(data) },
    ];
  }

  /** @param {string} [format] */
  clearData(format = undefined) {
    const { store } = transfer(this);
    if (store.mode !== 'write') return;
    store.items = store.items.filter(
      (entry) => !isText(entry) || (format !== undefined && entry.type !== typeOf(format)),
    );
  }

  /**
   * The image is only ever shown to a person, so checking it is all there is to do.
   * @param {DomNode} image
   */
  setDragImage(image) {
    if (!native.isNode(image)) throw new TypeError("parameter 1 is not of type 'Element'.");
  }
}

class DataTransferItemList {
  constructor() {
    illegal();
  }

  get length() {
    return itemList(this).store.items.length;
  }

  /**
   * @param {any} data
   * @param {string} [type]
   */
  add(data, type = undefined) {
    const { store } = itemList(this);
    if (store.mode !== 'write') return null;
    if (type === undefined && !require('../file/blob.js').bytesOf(data))
      throw new TypeError("parameter 1 is not of type 'File'.");
    const entry =
      type === undefined ? { type: data.type, data } : { type: String(type).toLowerCase(), data: String(data) };
    if (isText(entry) && store.items.some((other) => isText(other) && other.type === entry.type)) {
      throw domError('NotSupportedError', `An item already exists for type '${entry.type}'.`);
    }
    store.items.push(entry);
    return reindex(this)[store.items.length - 1];
  }

  /** @param {number} index */
  remove(index) {
    const { store } = itemList(this);
    if (store.mode !== 'write') throw domError('InvalidStateError', 'The list is not writable.');
    store.items.splice(index >>> 0, 1);
    reindex(this);
  }

  clear() {
    const { store } = itemList(this);
    if (store.mode === 'write') store.items = [];
    reindex(this);
  }

  [Symbol.iterator]() {
    return Array.prototype.values.call(this);
  }
}

class DataTransferItem {
  constructor() {
    illegal();
  }

  get kind() {
    return isText(item(this).entry) ? 'string' : 'file';
  }

  get type() {
    return item(this).entry.type;
  }

  /** @param {((data: string) => void) | null} callback */
  getAsString(callback) {
    const { store, entry } = item(this);
    if (callback && store.mode !== 'protected' && isText(entry))
      queueTask(() => invoke(callback, undefined, entry.data));
  }

  getAsFile() {
    const { store, entry } = item(this);
    return store.mode === 'protected' || isText(entry) ? null : entry.data;
  }
}

expose({ DataTransfer, DataTransferItem, DataTransferItemList });

/** @param {Store} store */
const makeDataTransfer = (store) => attach(Object.create(DataTransfer.prototype), store);

module.exports = { DataTransfer, makeDataTransfer };
