// https://html.spec.whatwg.org/multipage/media.html
// There are no codecs: an element keeps its settings, and every source fails as an unsupported one does.
const { behavior } = require('../../core/behavior.js');
const { constants, domError, expose, globals, illegal, slot } = require('../../core/idl.js');
const { queueTask } = require('../../core/loop.js');
const { fire } = require('../../events/event-target.js');
const { HTMLElement } = require('../html-element.js');
const { legacyFactory } = require('../legacy-factory.js');
const { toDouble } = require('../microsyntax.js');
const { boolean, crossOrigin, enumerated, named, reflect, string, tokens, unsigned, url } = require('../reflect.js');

const NETWORK_EMPTY = 0;
const NETWORK_NO_SOURCE = 3;
const MEDIA_ERR_SRC_NOT_SUPPORTED = 4;
const NO_SOURCE = 'The element has no supported sources.';

/** @type {Slot<Record<string, any>>} */
const state = slot('HTMLMediaElement');

/** @param {DomNode} media */
const stateOf = (media) =>
  state.peek(media) ??
  state.set(media, {
    error: null,
    networkState: NETWORK_EMPTY,
    currentTime: 0,
    volume: 1,
    muted: media.hasAttribute('muted'),
    playbackRate: 1,
    defaultPlaybackRate: 1,
    preservesPitch: true,
    srcObject: null,
    loads: 0,
    frameRequests: 0,
  });

class MediaError {
  constructor() {
    illegal();
  }

  get code() {
    return MEDIA_ERR_SRC_NOT_SUPPORTED;
  }

  get message() {
    return NO_SOURCE;
  }
}

class TimeRanges {
  constructor() {
    illegal();
  }

  get length() {
    return 0;
  }

  /** @param {number} index */
  start(index) {
    throw outOfRanges(index);
  }

  /** @param {number} index */
  end(index) {
    throw outOfRanges(index);
  }
}

/** @param {number} index */
const outOfRanges = (index) => domError('IndexSizeError', `The index provided (${index}) is out of range.`);

class HTMLMediaElement extends HTMLElement {
  get error() {
    return stateOf(this).error;
  }

  get networkState() {
    return stateOf(this).networkState;
  }

  get currentSrc() {
    return stateOf(this).error ? this.src : '';
  }

  get textTracks() {
    return require('./text-tracks.js').listOf(this);
  }

  /** @param {string} kind */
  addTextTrack(kind, label = '', language = '') {
    return require('./text-tracks.js').addTrack(this, { kind: `${kind}`, label: `${label}`, language: `${language}` });
  }

  load() {
    selectResource(this);
  }

  canPlayType() {
    return '';
  }

  play() {
    return Promise.reject(domError('NotSupportedError', NO_SOURCE));
  }

  pause() {
    // Nothing ever plays, so it is paused already.
  }
}

/** What a media element reports until it has media data. */
const WITHOUT_DATA = {
  readyState: () => 0,
  duration: () => NaN,
  paused: () => true,
  ended: () => false,
  seeking: () => false,
  buffered: () => Object.create(TimeRanges.prototype),
  played: () => Object.create(TimeRanges.prototype),
  seekable: () => Object.create(TimeRanges.prototype),
};
for (const [name, get] of Object.entries(WITHOUT_DATA)) {
  Object.defineProperty(HTMLMediaElement.prototype, name, { get, configurable: true });
}

/**
 * A property kept in the element's state, which announces its changes with `eventType`.
 * @param {string} name
 * @param {(value: any) => any} convert
 * @param {string} [eventType]
 * @returns {import('../reflect.js').Kind}
 */
const setting = (name, convert, eventType) => () => ({
  get() {
    return stateOf(this)[name];
  },
  set(value) {
    const old = stateOf(this)[name];
    const changed = old !== (stateOf(this)[name] = convert(value));
    if (changed && eventType) queueTask(() => fire(this, eventType));
  },
});

/** @param {any} value */
function toVolume(value) {
  const volume = toDouble(value);
  if (volume >= 0 && volume <= 1) return volume;
  throw domError('IndexSizeError', `The volume provided (${volume}) is outside the range [0, 1].`);
}

/**
 * https://html.spec.whatwg.org/multipage/media.html#concept-media-load-algorithm
 * @param {DomNode} media
 */
function selectResource(media) {
  const current = stateOf(media);
  const load = ++current.loads;
  current.error = null;
  current.networkState = media.hasAttribute('src') ? NETWORK_NO_SOURCE : NETWORK_EMPTY;
  if (!media.hasAttribute('src')) return;
  queueTask(() => {
    if (current.loads !== load) return;
    fire(media, 'loadstart');
    current.error = Object.create(MediaError.prototype);
    fire(media, 'error');
  });
}

class HTMLAudioElement extends HTMLMediaElement {}

class HTMLVideoElement extends HTMLMediaElement {
  get videoWidth() {
    return 0;
  }

  get videoHeight() {
    return 0;
  }

  /** No frame is ever presented, so a callback is never due. */
  requestVideoFrameCallback() {
    return ++stateOf(this).frameRequests;
  }

  cancelVideoFrameCallback() {}
}

class HTMLTrackElement extends HTMLElement {
  get track() {
    return require('./text-tracks.js').elementTrack(this);
  }
}

reflect(HTMLMediaElement, {
  src: url,
  crossOrigin,
  preload: enumerated(['none', 'metadata', 'auto'], 'metadata'),
  autoplay: boolean,
  loop: boolean,
  controls: boolean,
  controlsList: tokens(['nodownload', 'nofullscreen', 'noplaybackrate', 'noremoteplayback']),
  defaultMuted: named('muted', boolean),
  disableRemotePlayback: boolean,
  currentTime: setting('currentTime', toDouble),
  volume: setting('volume', toVolume, 'volumechange'),
  muted: setting('muted', Boolean, 'volumechange'),
  playbackRate: setting('playbackRate', toDouble, 'ratechange'),
  defaultPlaybackRate: setting('defaultPlaybackRate', toDouble, 'ratechange'),
  srcObject: setting('srcObject', (source) => source ?? null),
  preservesPitch: setting('preservesPitch', Boolean),
});
reflect(HTMLVideoElement, {
  width: unsigned(),
  height: unsigned(),
  poster: url,
  playsInline: boolean,
  disablePictureInPicture: boolean,
});
reflect(HTMLTrackElement, {
  kind: enumerated(['subtitles', 'captions', 'descriptions', 'chapters', 'metadata'], 'subtitles', 'metadata'),
  src: url,
  srclang: string,
  label: string,
  default: boolean,
});

constants(MediaError, { MEDIA_ERR_ABORTED: 1, MEDIA_ERR_NETWORK: 2, MEDIA_ERR_DECODE: 3, MEDIA_ERR_SRC_NOT_SUPPORTED });
constants(HTMLMediaElement, {
  NETWORK_EMPTY,
  NETWORK_IDLE: 1,
  NETWORK_LOADING: 2,
  NETWORK_NO_SOURCE,
  HAVE_NOTHING: 0,
  HAVE_METADATA: 1,
  HAVE_CURRENT_DATA: 2,
  HAVE_FUTURE_DATA: 3,
  HAVE_ENOUGH_DATA: 4,
});

const Audio = legacyFactory('Audio', HTMLAudioElement, (src) => {
  const audio = realm.document.createElement('audio');
  audio.setAttribute('preload', 'auto');
  if (src !== undefined) audio.setAttribute('src', src);
  return audio;
});

behavior(['audio', 'video'], {
  /** @type {AttributeChanged} */
  attributeChanged(media, name, _old, value) {
    if (name === 'src' && value !== null) selectResource(media);
  },
});

expose({ HTMLMediaElement, HTMLAudioElement, HTMLVideoElement, HTMLTrackElement, MediaError, TimeRanges });
globals({ Audio });
module.exports = { Audio };
