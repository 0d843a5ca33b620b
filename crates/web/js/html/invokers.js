// Buttons that act on another element without script.
// https://html.spec.whatwg.org/multipage/form-elements.html#attr-button-command
const { fire } = require('../events/event-target.js');
const { associatedElement, converted, element, enumerated, keywordOf, named } = require('./reflect.js');
const { isHtml } = require('./tree.js');

const POPOVER_COMMANDS = ['toggle-popover', 'show-popover', 'hide-popover'];
const DIALOG_COMMANDS = ['show-modal', 'close', 'request-close'];
const POPOVER_ACTIONS = ['toggle', 'show', 'hide'];

/** @param {string | null} text */
function commandOf(text) {
  return text?.startsWith('--') ? text : (keywordOf(text, [...POPOVER_COMMANDS, ...DIALOG_COMMANDS]) ?? '');
}

const POPOVER_TARGET_PROPERTIES = {
  popoverTargetElement: named('popovertarget', element),
  popoverTargetAction: enumerated(POPOVER_ACTIONS, 'toggle'),
};

const COMMAND_PROPERTIES = { command: converted(commandOf), commandForElement: named('commandfor', element) };

/**
 * @param {DomNode} source
 * @param {DomNode} target
 */
function runCommand(source, target) {
  const command = commandOf(source.getAttribute('command'));
  const forDialog = DIALOG_COMMANDS.includes(command);
  if (!command || (forDialog && !isHtml(target, 'dialog'))) return;
  if (!fire(target, 'command', { command, source, cancelable: true }, 'CommandEvent') || !target.isConnected) return;
  if (forDialog) require('./elements/dialog.js').runDialogCommand(target, command, source);
  else if (POPOVER_COMMANDS.includes(command))
    require('./popover.js').invokePopover(target, command.split('-')[0], source);
}

/**
 * The part of a button's activation that follows `commandfor` and `popovertarget`.
 * @param {DomNode} button
 */
function invokeTarget(button) {
  const commanded = button.localName === 'button' ? associatedElement(button, 'commandfor') : null;
  if (commanded) return runCommand(button, commanded);
  const popover = associatedElement(button, 'popovertarget');
  if (!popover) return;
  const action = keywordOf(button.getAttribute('popovertargetaction'), POPOVER_ACTIONS) ?? 'toggle';
  require('./popover.js').invokePopover(popover, action, button);
}

module.exports = { COMMAND_PROPERTIES, POPOVER_TARGET_PROPERTIES, invokeTarget };
