// https://w3c.github.io/editing/docs/execCommand/#methods-to-query-and-execute-commands
const { partial } = require('../core/idl.js');

/** @param {DomNode} document */
const commandsOf = (document) => agent.realmOf(document).require('editing/exec-command.js');

partial('Document', {
  /**
   * @param {string} command
   * @param {boolean} [_showUi]
   * @param {string} [value]
   */
  execCommand(command, _showUi = false, value = '') {
    return commandsOf(this).execCommand(String(command).toLowerCase(), String(value));
  },

  /** @param {string} command */
  queryCommandSupported(command) {
    return commandsOf(this).isSupported(String(command).toLowerCase());
  },

  /** @param {string} command */
  queryCommandEnabled(command) {
    return commandsOf(this).isEnabled(String(command).toLowerCase());
  },

  /** @param {string} command */
  queryCommandState(command) {
    return commandsOf(this).stateOf(String(command).toLowerCase());
  },

  /** @param {string} command */
  queryCommandValue(command) {
    return commandsOf(this).valueOf(String(command).toLowerCase());
  },
});
