// https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation
const { expose, illegal } = require('../core/idl.js');

const TRANSIENT_MS = 5000;

/** Input records `activatedAt`, by the clock that all realms share. */
const activatedAt = () => realm.navigable?.tab.top.realm.activatedAt;

class UserActivation {
  constructor() {
    illegal();
  }

  get hasBeenActive() {
    return activatedAt() !== undefined;
  }

  get isActive() {
    return native.clock() - activatedAt() < TRANSIENT_MS;
  }
}

expose({ UserActivation });

module.exports = { userActivation: Object.create(UserActivation.prototype) };
