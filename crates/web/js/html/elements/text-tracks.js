// https://html.spec.whatwg.org/multipage/media.html#text-track-api. Nothing plays, so no track is fetched or has cues.
const { expose, illegal, slot } = require('../../core/idl.js');
const { EventTarget } = require('../../events/event-target.js');
const { eventHandlers } = require('../../events/handlers.js');
const { defineFields, instantiate } = require('../../view/fields.js');

/** @type {Slot<{ kind: string, label: string, language: string, id: string, mode: string }>} */
const trackState = slot('TextTrack');
/** @type {Slot<{ list: TextTrackList, added: TextTrack[], shown: TextTrack[] }>} */
const tracksOf = slot('textTracks');
/** @type {Slot<DomNode>} */
const mediaOf = slot('TextTrackList');
/** @type {Slot<TextTrack>} */
const trackOf = slot('track');

class TextTrack extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get mode() {
    return trackState(this).mode;
  }

  set mode(mode) {
    if (['disabled', 'hidden', 'showing'].includes(mode)) trackState(this).mode = mode;
  }

  /** @returns {never[] | null} */
  get cues() {
    return this.mode === 'disabled' ? null : [];
  }

  get activeCues() {
    return this.cues;
  }
}
defineFields(TextTrack, trackState, ['kind', 'label', 'language', 'id']);

class TextTrackList extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get length() {
    return refresh(mediaOf(this)).shown.length;
  }

  /** @param {string} id */
  getTrackById(id) {
    return refresh(mediaOf(this)).shown.find((track) => trackState(track).id === `${id}`) ?? null;
  }

  [Symbol.iterator]() {
    return refresh(mediaOf(this)).shown.values();
  }
}

/** @param {DomNode} element A `<track>`. */
function elementTrack(element) {
  const track = trackOf.peek(element) ?? trackOf.set(element, instantiate(TextTrack, trackState, { mode: 'disabled' }));
  Object.assign(trackState(track), {
    kind: element.kind,
    label: element.label,
    language: element.srclang,
    id: element.id,
  });
  return track;
}

/**
 * Brings a media element's list up to date with its children.
 * @param {DomNode} media
 */
function refresh(media) {
  const tracks =
    tracksOf.peek(media) ??
    tracksOf.set(media, { list: instantiate(TextTrackList, mediaOf, media), added: [], shown: [] });
  for (const index of tracks.shown.keys()) Reflect.deleteProperty(tracks.list, index);
  tracks.shown = [
    ...[...media.children].filter((child) => child.localName === 'track').map(elementTrack),
    ...tracks.added,
  ];
  Object.assign(tracks.list, tracks.shown);
  return tracks;
}

/** @type {(media: DomNode, fields: { kind: string, label: string, language: string }) => TextTrack} */
function addTrack(media, fields) {
  const track = instantiate(TextTrack, trackState, { ...fields, id: '', mode: 'hidden' });
  refresh(media).added.push(track);
  refresh(media);
  return track;
}

eventHandlers(TextTrack, ['cuechange']);
eventHandlers(TextTrackList, ['change', 'addtrack', 'removetrack']);
expose({ TextTrack, TextTrackList });

module.exports = { addTrack, elementTrack, listOf: (/** @type {DomNode} */ media) => refresh(media).list };
