// https://w3c.github.io/IndexedDB/#opening and https://w3c.github.io/IndexedDB/#deleting-a-database
const { domError } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { Connection } = require('./database.js');
const { makeRequest, requestState, settle } = require('./request.js');
const { assign } = require('./tables.js');
const { Transaction, liveTransactions } = require('./transaction.js');

/** @typedef {import('./database.js').Database} Database */

/**
 * Runs `steps` when the earlier requests for the database are over. They call `done` when they are.
 * @param {Database} database
 * @param {(request: any, done: () => void) => void} steps
 */
function inTurn(database, steps) {
  const { requests } = database;
  const request = makeRequest(null, null);
  const beginNext = () => {
    while (requests.length > 0 && !agent.realms.has(requests[0].owner)) requests.shift();
    requests[0]?.begin();
  };
  const done = () => {
    requests.shift();
    beginNext();
  };
  const begin = () =>
    queueTask(() => {
      database.onIdle = null;
      // This undoes an upgrade that a closed document left unfinished.
      liveTransactions(database);
      steps(request, done);
    });
  requests.push({ owner: realm, begin });
  if (requests.length === 1 || !agent.realms.has(requests[0].owner)) beginNext();
  return request;
}

/**
 * Asks the other connections to close, and goes on when they have.
 * @param {Database} database
 * @param {any} request
 * @param {number | null} newVersion
 * @param {() => void} proceed
 */
function whenAlone(database, request, newVersion, proceed) {
  const versions = { oldVersion: database.version, newVersion };
  const others = () => [...database.connections];
  for (const connection of others()) connection.announce(versions);
  if (others().length > 0) fire(request, 'blocked', versions, 'IDBVersionChangeEvent');
  database.onIdle = () => {
    if (others().length > 0 || liveTransactions(database).size > 0) return;
    database.onIdle = null;
    queueTask(proceed);
  };
  database.onIdle();
}

/**
 * @param {any} request
 * @param {Error} error
 */
function fail(request, error) {
  settle(request, undefined, error);
  fire(request, 'error', { bubbles: true, cancelable: true });
}

/**
 * https://w3c.github.io/IndexedDB/#upgrade-a-database
 * @param {Database} database
 * @param {number} newVersion
 * @param {any} request
 * @param {() => void} done
 */
function upgrade(database, newVersion, request, done) {
  const connection = new Connection(database);
  const transaction = (connection.upgrade = new Transaction(connection, 'versionchange', null));
  const versions = { oldVersion: database.version, newVersion };
  for (const owner of [database, connection]) assign(owner, 'version', newVersion, transaction.log);
  transaction.onFinish = (committed) => {
    requestState(request).transaction = null;
    queueTask(() => {
      if (!committed) connection.close();
      if (connection.closed) fail(request, domError('AbortError', 'Version change transaction was aborted.'));
      else fire(request, 'success');
      done();
    });
  };
  settle(request, connection.object);
  requestState(request).transaction = transaction.object;
  transaction.whileActive(() => fire(request, 'upgradeneeded', versions, 'IDBVersionChangeEvent'));
}

/**
 * @param {Database} database
 * @param {number | undefined} wanted
 */
function open(database, wanted) {
  return inTurn(database, (request, done) => {
    const version = wanted ?? (database.version || 1);
    if (version > database.version)
      return whenAlone(database, request, version, () => upgrade(database, version, request, done));
    if (version < database.version) {
      fail(
        request,
        domError(
          'VersionError',
          `The requested version (${version}) is less than the existing version (${database.version}).`,
        ),
      );
    } else {
      settle(request, new Connection(database).object);
      fire(request, 'success');
    }
    done();
  });
}

/** @param {Database} database */
function remove(database) {
  return inTurn(database, (request, done) =>
    whenAlone(database, request, null, () => {
      const oldVersion = database.version;
      Object.assign(database, { version: 0, stores: [] });
      settle(request, undefined);
      fire(request, 'success', { oldVersion, newVersion: null }, 'IDBVersionChangeEvent');
      done();
    }),
  );
}

module.exports = { open, remove };
