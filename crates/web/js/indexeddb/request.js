// https://w3c.github.io/IndexedDB/#request-api
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { Event, defineEvent } = require('../events/event.js');
const { eventHandlers } = require('../events/handlers.js');

/** @type {Slot<{ source: any, transaction: any, done: boolean, result: any, error: Error | null }>} */
const requestState = slot('IDBRequest');
/** @type {Slot<any>} */
const parentTarget = slot('ParentTarget');

/** @param {IDBRequest} request */
function outcomeOf(request) {
  if (!requestState(request).done) throw domError('InvalidStateError', 'The request has not finished.');
  return requestState(request);
}

class IDBRequest extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get result() {
    return outcomeOf(this).result;
  }

  get error() {
    return outcomeOf(this).error;
  }

  get source() {
    return requestState(this).source;
  }

  get transaction() {
    return requestState(this).transaction;
  }

  get readyState() {
    return requestState(this).done ? 'done' : 'pending';
  }
}

class IDBOpenDBRequest extends IDBRequest {}

const IDBVersionChangeEvent = defineEvent('IDBVersionChangeEvent', Event, { oldVersion: 0, newVersion: null });

/**
 * @param {any} source
 * @param {any} transaction
 * @returns {IDBRequest}
 */
function makeRequest(source, transaction) {
  const request = Object.create((source ? IDBRequest : IDBOpenDBRequest).prototype);
  requestState.set(request, { source, transaction, done: false, result: undefined, error: null });
  parentTarget.set(request, transaction);
  return request;
}

/**
 * @param {IDBRequest} request
 * @param {any} result
 * @param {Error | null} [error]
 */
function settle(request, result, error = null) {
  Object.assign(requestState(request), { done: true, result, error });
}

eventHandlers(IDBRequest, ['success', 'error']);
eventHandlers(IDBOpenDBRequest, ['blocked', 'upgradeneeded']);

expose({ IDBOpenDBRequest, IDBRequest, IDBVersionChangeEvent });
module.exports = { makeRequest, parentTarget, requestState, settle };
