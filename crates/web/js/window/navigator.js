// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
const { expose, illegal } = require('../core/idl.js');

class Navigator {
  constructor() {
    illegal();
  }

  javaEnabled() {
    return false;
  }
}

expose({ Navigator });

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
