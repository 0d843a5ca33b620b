// https://wicg.github.io/scheduling-apis/
const { expose, globals, illegal, slot } = require('../core/idl.js');
const { invoke, queueTask, setTimer } = require('../core/loop.js');
const { AbortController, AbortSignal, onAbort } = require('../events/abort.js');
const { fire } = require('../events/event-target.js');
const { Event, defineEvent } = require('../events/event.js');
const { eventHandlers } = require('../events/handlers.js');

/** Most urgent first. */
const PRIORITIES = ['user-blocking', 'user-visible', 'background'];

/** @typedef {{ priority: string }} Source */

/** @type {Slot<Source>} */
const sourceOf = slot('TaskSignal');
/** @type {Map<Source, { order: number, run(): void }[]>} A signal's tasks stay together, since its priority may change. */
const queues = new Map();
const FIXED = Object.fromEntries(PRIORITIES.map((priority) => [priority, { priority }]));
let posted = 0;

/** @param {any} value */
function priorityOf(value = 'user-visible') {
  if (!PRIORITIES.includes(`${value}`)) throw new TypeError(`'${value}' is not a valid TaskPriority.`);
  return `${value}`;
}

function runMostUrgent() {
  const rank = (/** @type {Source} */ { priority }) => PRIORITIES.indexOf(priority);
  const [[source, tasks]] = [...queues].sort(
    ([a, [first]], [b, [second]]) => rank(a) - rank(b) || first.order - second.order,
  );
  const { run } = tasks.shift();
  if (tasks.length === 0) queues.delete(source);
  invoke(run);
}

/** @type {(source: Source, run: () => void) => void} */
function enqueue(source, run) {
  (queues.get(source) ?? queues.set(source, []).get(source)).push({ order: ++posted, run });
  queueTask(runMostUrgent);
}

class Scheduler {
  constructor() {
    illegal();
  }

  /**
   * @param {() => any} callback
   * @param {{ priority?: string, signal?: any, delay?: number } | null} [options]
   */
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      const { priority, signal, delay = 0 } = options ?? {};
      const source = (priority === undefined && sourceOf.peek(signal)) || FIXED[priorityOf(priority)];
      signal?.throwIfAborted();
      const withdraw = signal && onAbort(signal, () => reject(signal.reason));
      const run = () => {
        try {
          if (!signal?.aborted) resolve(callback());
        } catch (error) {
          reject(error);
        }
        withdraw?.();
      };
      if (delay > 0) setTimer(() => enqueue(source, run), delay);
      else enqueue(source, run);
    });
  }

  yield() {
    return new Promise((resolve) => queueTask(() => resolve(undefined)));
  }
}

class TaskSignal extends AbortSignal {
  get priority() {
    return sourceOf(this).priority;
  }
}

class TaskController extends AbortController {
  /** @param {{ priority?: string } | null} [options] */
  constructor(options = undefined) {
    super();
    sourceOf.set(Object.setPrototypeOf(this.signal, TaskSignal.prototype), { priority: priorityOf(options?.priority) });
  }

  /** @param {string} priority */
  setPriority(priority) {
    const source = sourceOf(this.signal);
    const previousPriority = source.priority;
    source.priority = priorityOf(priority);
    if (source.priority !== previousPriority)
      fire(this.signal, 'prioritychange', { previousPriority }, 'TaskPriorityChangeEvent');
  }
}

const TaskPriorityChangeEvent = defineEvent('TaskPriorityChangeEvent', Event, { previousPriority: '' });
const scheduler = Object.create(Scheduler.prototype);

eventHandlers(TaskSignal, ['prioritychange']);
expose({ Scheduler, TaskController, TaskPriorityChangeEvent, TaskSignal });
globals({ scheduler });
