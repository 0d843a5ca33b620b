// https://w3c.github.io/IndexedDB/#transaction-lifecycle
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { makeRequest, parentTarget, requestState, settle } = require('./request.js');
const { makeStringList } = require('./string-list.js');
const { undo } = require('./tables.js');

/** @type {Slot<Transaction>} */
const state = slot('IDBTransaction');
const FAILURE = { bubbles: true, cancelable: true };

class Transaction {
  owner = realm;
  /** 'active', 'inactive', 'committing' or 'finished'. */
  state = 'active';
  /** @type {Error | null} */
  error = null;
  /** @type {{ request: any, operation: () => any }[]} A step of the engine's own has no request. */
  steps = [];
  next = 0;
  /** @type {import('./tables.js').UndoLog} */
  log = [];
  /** @type {Map<object, any>} The object that stands for each store and index. */
  handles = new Map();
  /** @type {((committed: boolean) => void) | null} */
  onFinish = null;
  scheduled = false;

  /**
   * @param {InstanceType<typeof import('./database.js').Connection>} connection
   * @param {string} mode
   * @param {string[] | null} names Null for an upgrade, which has every store.
   */
  constructor(connection, mode, names, durability = 'default') {
    this.connection = connection;
    this.database = connection.database;
    this.mode = mode;
    this.names = names;
    this.durability = durability;
    this.object = Object.create(IDBTransaction.prototype);
    state.set(this.object, this);
    parentTarget.set(this.object, connection.object);
    this.database.transactions.add(this);
    this.schedule();
  }

  schedule() {
    if (this.scheduled) return;
    this.scheduled = true;
    queueTask(() => {
      this.scheduled = false;
      this.advance();
    });
  }

  /** https://w3c.github.io/IndexedDB/#transaction-scheduling */
  get mustWait() {
    for (const other of liveTransactions(this.database)) {
      if (other === this) break;
      const overlaps = !this.names || !other.names || other.names.some((name) => this.names.includes(name));
      if (overlaps && (this.mode !== 'readonly' || other.mode !== 'readonly')) return true;
    }
    return false;
  }

  /** Runs one request, or commits if there is none. */
  advance() {
    if (this.state === 'active') this.state = 'inactive';
    if (this.state === 'finished' || (this.next === 0 && this.mustWait)) return;
    if (this.next === this.steps.length) {
      this.state = 'finished';
      return this.finish(true);
    }
    const { request, operation } = this.steps[this.next];
    this.steps[this.next++] = null;
    this.schedule();
    const mark = this.log.length;
    let result;
    try {
      result = operation();
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      undo(this.log, mark);
      if (request) settle(request, undefined, error);
      if (!request || this.whileActive(() => fire(request, 'error', FAILURE))) this.abort(error);
      return;
    }
    if (!request) return;
    settle(request, result);
    this.whileActive(() => fire(request, 'success'));
  }

  /** @param {() => boolean} dispatch */
  whileActive(dispatch) {
    if (this.state === 'inactive') this.state = 'active';
    const result = dispatch();
    if (this.state === 'active') this.state = 'inactive';
    return result;
  }

  check(writing = false) {
    if (this.state !== 'active') {
      throw domError(
        'TransactionInactiveError',
        this.state === 'finished' ? 'The transaction has finished.' : 'The transaction is not active.',
      );
    }
    if (writing && this.mode === 'readonly') throw domError('ReadOnlyError', 'The transaction is read-only.');
  }

  /**
   * @param {any} source
   * @param {() => any} operation
   */
  request(source, operation, request = makeRequest(source, this.object)) {
    requestState(request).done = false;
    this.steps.push({ request, operation });
    return request;
  }

  /** @param {Error | null} error */
  abort(error) {
    if (this.state === 'finished') return;
    this.state = 'finished';
    this.error = error;
    undo(this.log);
    for (const { request } of this.steps.splice(this.next).filter((step) => step.request)) {
      queueTask(() => {
        settle(
          request,
          undefined,
          domError('AbortError', 'The transaction was aborted, so the request cannot be fulfilled.'),
        );
        fire(request, 'error', FAILURE);
      });
    }
    queueTask(() => this.finish(false));
  }

  /** @param {boolean} committed */
  finish(committed) {
    this.log = [];
    if (this.connection.upgrade === this) this.connection.upgrade = null;
    this.database.transactions.delete(this);
    for (const other of liveTransactions(this.database)) other.schedule();
    fire(this.object, committed ? 'complete' : 'abort', { bubbles: !committed });
    this.onFinish?.(committed);
    this.database.onIdle?.();
  }
}

/**
 * The unfinished transactions, oldest first. Those of a document that has gone are rolled back.
 * @param {import('./database.js').Database} database
 */
function liveTransactions({ transactions }) {
  for (const transaction of transactions) {
    if (agent.realms.has(transaction.owner)) continue;
    undo(transaction.log);
    transactions.delete(transaction);
    for (const other of transactions) other.schedule();
  }
  return transactions;
}

const finished = () => domError('InvalidStateError', 'The transaction has finished.');

class IDBTransaction extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get objectStoreNames() {
    const { names, database } = state(this);
    return makeStringList(names ?? database.stores.map(({ name }) => name));
  }

  get mode() {
    return state(this).mode;
  }

  get durability() {
    return state(this).durability;
  }

  get db() {
    return state(this).connection.object;
  }

  get error() {
    return state(this).error;
  }

  /** @param {string} name */
  objectStore(name) {
    const transaction = state(this);
    if (transaction.state === 'finished') throw finished();
    const store = transaction.database.stores.find((store) => store.name === `${name}`);
    if (!store || transaction.names?.includes(store.name) === false) {
      throw domError(
        'NotFoundError',
        "Failed to execute 'objectStore' on 'IDBTransaction': The specified object store was not found.",
      );
    }
    return require('./object-store.js').storeHandle(transaction, store);
  }

  commit() {
    if (state(this).state !== 'active') throw finished();
    state(this).state = 'committing';
  }

  abort() {
    if (['committing', 'finished'].includes(state(this).state)) throw finished();
    state(this).abort(null);
  }
}

eventHandlers(IDBTransaction, ['abort', 'complete', 'error']);

expose({ IDBTransaction });
module.exports = { Transaction, liveTransactions };
