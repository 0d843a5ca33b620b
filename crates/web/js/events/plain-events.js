// The event interfaces that only carry data.
const { expose } = require('../core/idl.js');
const { Event, defineEvent, initialize, state } = require('./event.js');

/**
 * @param {string} name
 * @param {Record<string, any>} defaults
 */
const plain = (name, defaults) => defineEvent(name, Event, defaults);

const MessageEvent = defineEvent(
  'MessageEvent',
  Event,
  { data: null, origin: '', lastEventId: '', source: null, ports: Object.freeze([]) },
  {
    /** @type {(type: string, ...rest: any[]) => void} */
    initMessageEvent(type, bubbles, cancelable, data = null, origin = '', lastEventId = '', source = null, ports = []) {
      initialize(this, type, bubbles, cancelable, { data, origin, lastEventId, source, ports });
    },
  },
);

const BeforeUnloadEvent = defineEvent(
  'BeforeUnloadEvent',
  Event,
  {},
  {
    get returnValue() {
      return state(this).returnValue ?? '';
    },
    set returnValue(text) {
      state(this).returnValue = `${text}`;
    },
  },
);

const StorageEvent = defineEvent(
  'StorageEvent',
  Event,
  { key: null, oldValue: null, newValue: null, url: '', storageArea: null },
  {
    /** @type {(type: string, ...rest: any[]) => void} */
    initStorageEvent(
      type,
      bubbles,
      cancelable,
      key = null,
      oldValue = null,
      newValue = null,
      url = '',
      storageArea = null,
    ) {
      initialize(this, type, bubbles, cancelable, { key, oldValue, newValue, url, storageArea });
    },
  },
);

expose({
  MessageEvent,
  BeforeUnloadEvent,
  AnimationEvent: plain('AnimationEvent', { animationName: '', elapsedTime: 0, pseudoElement: '' }),
  AnimationPlaybackEvent: plain('AnimationPlaybackEvent', { currentTime: null, timelineTime: null }),
  ClipboardEvent: plain('ClipboardEvent', { clipboardData: null }),
  CloseEvent: plain('CloseEvent', { wasClean: false, code: 0, reason: '' }),
  CommandEvent: plain('CommandEvent', { source: null, command: '' }),
  ErrorEvent: plain('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  FormDataEvent: plain('FormDataEvent', { formData: null }),
  HashChangeEvent: plain('HashChangeEvent', { oldURL: '', newURL: '' }),
  MediaQueryListEvent: plain('MediaQueryListEvent', { media: '', matches: false }),
  PageTransitionEvent: plain('PageTransitionEvent', { persisted: false }),
  PopStateEvent: plain('PopStateEvent', { state: null, hasUAVisualTransition: false }),
  ProgressEvent: plain('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 }),
  PromiseRejectionEvent: plain('PromiseRejectionEvent', { promise: null, reason: undefined }),
  SecurityPolicyViolationEvent: plain('SecurityPolicyViolationEvent', {
    documentURI: '',
    blockedURI: '',
    effectiveDirective: '',
    violatedDirective: '',
    disposition: 'enforce',
  }),
  StorageEvent,
  SubmitEvent: plain('SubmitEvent', { submitter: null }),
  ToggleEvent: plain('ToggleEvent', { oldState: '', newState: '', source: null }),
  TransitionEvent: plain('TransitionEvent', { propertyName: '', elapsedTime: 0, pseudoElement: '' }),
});
