// https://html.spec.whatwg.org/multipage/webstorage.html#the-localstorage-attribute
const { partial } = require('../core/idl.js');

partial('Window', {
  get localStorage() {
    return require('./storage.js').storageOf('localStorage');
  },

  get sessionStorage() {
    return require('./storage.js').storageOf('sessionStorage');
  },
});
