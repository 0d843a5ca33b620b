// https://w3c.github.io/clipboard-apis/#navigator-interface
const { partial } = require('../core/idl.js');

partial('Navigator', {
  get clipboard() {
    return require('./clipboard.js').clipboard;
  },
});
