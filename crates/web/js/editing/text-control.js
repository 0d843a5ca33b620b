// Editing in <input> and <textarea>.
const { slot } = require('../core/idl.js');
const { textControl } = require('../forms/user.js');
const { affectedSpan, moved } = require('./boundaries.js');

/** @type {Slot<{ undo: string[], redo: string[], lastType: string, lastValue: string }>} */
const history = slot('TextControlHistory');
const MAX_UNDO_STEPS = 100;

/**
 * As much of the text as the control takes in place of `replaced` characters.
 * @param {DomNode} element
 * @param {string} text
 * @param {number} replaced
 */
function admitted(element, text, replaced) {
  const { multiline, maxLength, value } = textControl(element);
  const lines = text.replace(/\r\n?/g, '\n');
  if (element.type === 'number') return lines.replace(/[^\d.eE+-]/g, '');
  const fitted = multiline ? lines : lines.replace(/\n+$/, '').replaceAll('\n', ' ');
  if (maxLength < 0) return fitted;
  return fitted.slice(0, Math.max(0, maxLength - value.length + replaced)).replace(/[\ud800-\udbff]$/, '');
}

/**
 * Keeps the value for undo. A run of edits of one type is one step.
 * @param {DomNode} element
 * @param {string} inputType
 * @param {string} before
 * @param {string} after
 */
function remember(element, inputType, before, after) {
  const past = history.peek(element) ?? history.set(element, { undo: [], redo: [], lastType: '', lastValue: '' });
  if (past.lastType !== inputType || past.lastValue !== before)
    past.undo = [...past.undo.slice(1 - MAX_UNDO_STEPS), before];
  Object.assign(past, { redo: [], lastType: inputType, lastValue: after });
}

/**
 * @param {DomNode} element
 * @param {boolean} back
 * @returns {{ data: null } | null}
 */
function travel(element, back) {
  const past = history.peek(element);
  const value = past?.[back ? 'undo' : 'redo'].pop();
  if (!past || value === undefined) return null;
  const control = textControl(element);
  past[back ? 'redo' : 'undo'].push(control.value);
  past.lastType = '';
  control.edit(value, value.length);
  return { data: null };
}

/**
 * @param {DomNode} element
 * @param {string} inputType
 * @param {string | null} data
 */
function apply(element, inputType, data) {
  if (inputType.startsWith('history')) return travel(element, inputType === 'historyUndo');
  const control = textControl(element);
  const { value } = control;
  const isBreak = inputType === 'insertLineBreak' || inputType === 'insertParagraph';
  if (inputType.startsWith('format') || (isBreak && !control.multiline)) return null;
  const [start, end] = affectedSpan(value, control.start, control.end, inputType);
  const text = admitted(element, isBreak ? '\n' : (data ?? ''), end - start);
  if (text === '' && start === end) return null;
  const edited = value.slice(0, start) + text + value.slice(end);
  remember(element, inputType, value, edited);
  control.edit(edited, start + text.length);
  return { data: data === null ? null : text };
}

/**
 * @param {DomNode} element
 * @returns {import('./editor.js').Surface | null}
 */
function textControlSurface(element) {
  const control = textControl(element);
  if (!control) return null;
  return {
    element,
    plainText: true,
    readOnly: control.readOnly,
    move(direction, granularity, extend) {
      const now = textControl(element);
      const ends = now.direction === 'backward' ? [now.end, now.start] : [now.start, now.end];
      const [anchor, focus] = moved(now.value, ends, direction, granularity, extend);
      now.select(Math.min(anchor, focus), Math.max(anchor, focus), focus < anchor ? 'backward' : 'forward');
    },
    selectAll() {
      const now = textControl(element);
      now.select(0, now.value.length, 'forward');
    },
    copy() {
      const { value, start, end } = textControl(element);
      return start === end || element.type === 'password'
        ? []
        : [{ type: 'text/plain', data: value.slice(start, end) }];
    },
    targetRanges: () => [],
    apply: (inputType, data) => apply(element, inputType, data),
  };
}

module.exports = { textControlSurface };
