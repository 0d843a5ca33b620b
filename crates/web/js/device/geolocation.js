// https://w3c.github.io/geolocation/. Every request is refused.
const { constants, expose, illegal } = require('../core/idl.js');
const { clearTimer, invoke, setTimer } = require('../core/loop.js');
const { noteRefusal } = require('./permissions.js');

class GeolocationPositionError {
  constructor() {
    illegal();
  }

  get code() {
    return 1;
  }

  get message() {
    return 'User denied Geolocation';
  }
}
constants(GeolocationPositionError, { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 });

/** @type {number[]} The task of each watch. */
const watches = [];

/** @type {(onPosition: Function, onError?: Function | null) => number} */
function refuse(onPosition, onError) {
  if (typeof onPosition !== 'function') throw new TypeError("Geolocation: parameter 1 is not of type 'Function'.");
  noteRefusal('geolocation');
  return setTimer(() => onError && invoke(onError, undefined, Object.create(GeolocationPositionError.prototype)));
}

class Geolocation {
  constructor() {
    illegal();
  }

  /** @type {(onPosition: Function, onError?: Function) => void} */
  getCurrentPosition(onPosition, onError = undefined) {
    refuse(onPosition, onError);
  }

  /** @type {(onPosition: Function, onError?: Function) => number} */
  watchPosition(onPosition, onError = undefined) {
    return watches.push(refuse(onPosition, onError));
  }

  /** @param {number} id */
  clearWatch(id) {
    clearTimer(watches[id - 1]);
  }
}

expose({ Geolocation, GeolocationPositionError });

module.exports = { geolocation: Object.create(Geolocation.prototype) };
