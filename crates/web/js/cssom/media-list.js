// https://drafts.csswg.org/cssom/#the-medialist-interface
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { indexed, instantiate } = require('./indexed.js');

/** @typedef {{ read(): string, write(text: string): void }} MediaSource */

/** @type {Slot<MediaSource>} */
const state = slot('MediaList');

/** @param {MediaList} list */
const textOf = (list) => native.normalizeMedia(state(list).read());

/** @param {MediaList} list */
const queriesOf = (list) => textOf(list).split(', ').filter(Boolean);

class MediaList {
  constructor() {
    illegal();
  }

  get mediaText() {
    return textOf(this);
  }

  set mediaText(text) {
    state(this).write(`${text ?? ''}`);
  }

  get length() {
    return queriesOf(this).length;
  }

  /** @param {number} index */
  item(index) {
    return queriesOf(this)[index >>> 0] ?? null;
  }

  /** @param {string} medium */
  appendMedium(medium) {
    state(this).write([...new Set(queriesOf(this)).add(native.normalizeMedia(medium))].join(', '));
  }

  /** @param {string} medium */
  deleteMedium(medium) {
    const queries = new Set(queriesOf(this));
    if (!queries.delete(native.normalizeMedia(medium)))
      throw domError('NotFoundError', `Failed to delete '${medium}'.`);
    state(this).write([...queries].join(', '));
  }

  toString() {
    return textOf(this);
  }
}

expose({ MediaList });
indexed(MediaList);

/** @param {MediaSource} source */
const makeMediaList = (source) => instantiate(MediaList, state, source);

module.exports = { makeMediaList };
