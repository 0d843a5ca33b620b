// https://w3c.github.io/hr-time/, https://w3c.github.io/user-timing/ and https://w3c.github.io/performance-timeline/
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { invoke, now, queueTask } = require('../core/loop.js');
const { EventTarget } = require('../events/event-target.js');

const MAX_ENTRIES = 10_000;
const STARTED_TOGETHER =
  `navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd requestStart
  responseStart responseEnd domLoading`.split(/\s+/);
const MILESTONES =
  `domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart loadEventEnd
  redirectStart redirectEnd secureConnectionStart unloadEventStart unloadEventEnd`.split(/\s+/);

/** @type {any[]} */
let entries = [];
/** @type {Set<PerformanceObserver>} */
const observers = new Set();
/** @type {Slot<{ callback: Function, types: Set<string>, queue: any[] }>} */
const observerState = slot('PerformanceObserver');

const timeOrigin = native.epoch() + realm.timeOrigin;
const reached = () => (realm.document ? require('../browsing/lifecycle.js').lifecycle.times : {});

class PerformanceEntry {
  constructor() {
    illegal();
  }

  toJSON() {
    return { ...this };
  }
}
class PerformanceMark extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}
class PerformanceNavigationTiming extends PerformanceEntry {}

/**
 * @param {any} Interface
 * @param {object} fields
 */
const createEntry = (Interface, fields) => Object.freeze(Object.assign(Object.create(Interface.prototype), fields));

function navigationEntries() {
  if (!realm.document) return [];
  const times = Object.fromEntries(
    [...STARTED_TOGETHER.slice(1), ...MILESTONES].map((name) => [name, reached()[name] ?? 0]),
  );
  const { url: name, how: type = 'navigate' } = realm.content;
  return [
    createEntry(PerformanceNavigationTiming, {
      name,
      entryType: 'navigation',
      startTime: 0,
      duration: times.loadEventEnd,
      type,
      ...times,
    }),
  ];
}

/** @param {any} entry */
function record(entry) {
  if (entries.length < MAX_ENTRIES) entries.push(entry);
  for (const observer of observers) if (observerState(observer).types.has(entry.entryType)) offer(observer, [entry]);
  return entry;
}

/**
 * @param {PerformanceObserver} observer
 * @param {any[]} fresh
 */
function offer(observer, fresh) {
  const { queue, callback } = observerState(observer);
  queue.push(...fresh);
  queueTask(() => {
    const list = queue.splice(0);
    if (list.length > 0)
      invoke(
        callback,
        observer,
        queries(() => list),
        observer,
      );
  });
}

/** @param {() => any[]} list */
const queries = (list) => ({
  getEntries: () => [...list()],
  getEntriesByType: (/** @type {string} */ type) => list().filter((entry) => entry.entryType === type),
  /** @type {(name: string, type?: string) => any[]} */
  getEntriesByName: (name, type) =>
    list().filter((entry) => entry.name === name && (!type || entry.entryType === type)),
});

/** @param {string | number} mark */
function timeOf(mark) {
  if (typeof mark === 'number') return mark;
  const time = entries.findLast((entry) => entry.entryType === 'mark' && entry.name === mark)?.startTime;
  if (time !== undefined || STARTED_TOGETHER.includes(mark) || MILESTONES.includes(mark))
    return time ?? reached()[mark] ?? 0;
  throw domError('SyntaxError', `Failed to execute 'measure' on 'Performance': The mark '${mark}' does not exist.`);
}

/** @type {(type: string, name?: string) => void} */
const clear = (type, name) =>
  void (entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name)));

class Performance extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  now() {
    return now();
  }

  get timeOrigin() {
    return timeOrigin;
  }

  get timing() {
    const at = (/** @type {string} */ name) => (STARTED_TOGETHER.includes(name) ? 0 : reached()[name]);
    return Object.fromEntries(
      [...STARTED_TOGETHER, ...MILESTONES].map((name) => [name, Math.floor(timeOrigin + at(name)) || 0]),
    );
  }

  get navigation() {
    const type = Math.max(0, ['navigate', 'reload', 'back_forward'].indexOf(realm.content?.how));
    return { type, redirectCount: 0, TYPE_NAVIGATE: 0, TYPE_RELOAD: 1, TYPE_BACK_FORWARD: 2 };
  }

  /** @type {(name: string, options?: any) => any} */
  mark(name, options = undefined) {
    const startTime = options?.startTime ?? now();
    return record(
      createEntry(PerformanceMark, {
        name: `${name}`,
        entryType: 'mark',
        startTime,
        duration: 0,
        detail: options?.detail ?? null,
      }),
    );
  }

  /** @type {(name: string, from?: any, to?: string) => any} */
  measure(name, from = undefined, to = undefined) {
    const {
      start,
      end = to,
      duration,
      detail = null,
    } = typeof from === 'object' && from !== null ? from : /** @type {any} */ ({ start: from ?? undefined });
    const endTime = end !== undefined ? timeOf(end) : duration !== undefined ? timeOf(start) + duration : now();
    const startTime = start !== undefined ? timeOf(start) : duration !== undefined ? endTime - duration : 0;
    return record(
      createEntry(PerformanceMeasure, {
        name: `${name}`,
        entryType: 'measure',
        startTime,
        duration: endTime - startTime,
        detail,
      }),
    );
  }

  /** @param {string} [name] */
  clearMarks(name = undefined) {
    clear('mark', name);
  }

  /** @param {string} [name] */
  clearMeasures(name = undefined) {
    clear('measure', name);
  }

  /** No resource is timed, so there is no buffer to size. */
  setResourceTimingBufferSize() {}

  clearResourceTimings() {
    clear('resource');
  }

  toJSON() {
    return { timeOrigin, timing: this.timing, navigation: this.navigation };
  }
}
Object.assign(
  Performance.prototype,
  queries(() => [...navigationEntries(), ...entries]),
);

class PerformanceObserver {
  static supportedEntryTypes = Object.freeze(['mark', 'measure']);

  /** @param {Function} callback */
  constructor(callback) {
    observerState.set(this, { callback, types: new Set(), queue: [] });
  }

  /** @param {{ type?: string, entryTypes?: string[], buffered?: boolean }} options */
  observe({ type, entryTypes = [type], buffered = false } = {}) {
    for (const wanted of entryTypes) observerState(this).types.add(wanted);
    observers.add(this);
    if (buffered)
      offer(
        this,
        entries.filter((entry) => entry.entryType === type),
      );
  }

  disconnect() {
    observers.delete(this);
    observerState(this).types.clear();
    this.takeRecords();
  }

  takeRecords() {
    return observerState(this).queue.splice(0);
  }
}

expose({
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceNavigationTiming,
  PerformanceObserver,
});

module.exports = { performance: Object.create(Performance.prototype) };
