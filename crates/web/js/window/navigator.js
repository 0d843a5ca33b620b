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

if (realm.setup.diagnose) {
  const missing = native.lookupObject(Object.prototype);
  Object.setPrototypeOf(Navigator.prototype, missing);
  native.namedGetter(missing, (_, name) => {
    if (!require('../core/chromium-globals.js').NAVIGATOR.has(name)) return;
    require('../core/unsupported.js').noteProbe(`navigator.${name}`);
  });
}

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
