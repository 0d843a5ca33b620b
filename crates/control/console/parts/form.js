// Fields, and forms that say why the server refused them.
import { button, fill, h } from '../report/web/dom.js';
import { messageOf } from './states.js';

/** @import { Child } from '../report/web/dom.js' */
/** @typedef {Record<string, string | number | boolean | null>} Attributes */

let fieldsMade = 0;

/** @type {(attributes?: Attributes) => HTMLInputElement} */
export const input = (attributes = {}) =>
  /** @type {HTMLInputElement} */ (h('input', { autocomplete: 'off', ...attributes }));

/** @type {(value: string, attributes?: Attributes) => HTMLTextAreaElement} */
export function textarea(value, attributes = {}) {
  const element = /** @type {HTMLTextAreaElement} */ (h('textarea', { spellcheck: false, ...attributes }));
  element.value = value;
  return element;
}

/** @type {(options: [value: string, text: string][], chosen?: string | null, attributes?: Attributes) => HTMLSelectElement} */
export function select(options, chosen, attributes = {}) {
  const drawn = options.map(([value, text]) => h('option', { value, selected: value === chosen ? '' : null }, text));
  return /** @type {HTMLSelectElement} */ (h('select', attributes, drawn));
}

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement} */
export function field(label, control, hint) {
  const id = (control.id = `field-${fieldsMade++}`);
  if (hint) control.setAttribute('aria-describedby', `${id}-hint`);
  return h('div.field', {}, h('label', { for: id }, label), control, hint && h('small', { id: `${id}-hint` }, hint));
}

/** @type {(legend: string, options: [value: string, text: string][], chosen: string[]) => { element: HTMLElement, values(): string[] }} */
export function checklist(legend, options, chosen) {
  const boxes = options.map(([value]) =>
    input({ type: 'checkbox', value, checked: chosen.includes(value) ? '' : null }),
  );
  const labels = boxes.map((box, index) => h('label.check', {}, box, options[index][1]));
  return {
    element: h('fieldset.field', {}, h('legend', {}, legend), h('div.checks', {}, labels)),
    values: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}

/** @param {HTMLTextAreaElement} area */
export const linesOf = (area) =>
  area.value
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

export const complaint = () => h('p.complaint', { role: 'alert' });

/**
 * Does `act` unless it is under way. The control is not disabled meanwhile, as it would lose the focus.
 * @type {(control: HTMLElement, told: HTMLElement, act: () => Promise<unknown>) => Promise<void>}
 */
export async function attempt(control, told, act) {
  if (control.hasAttribute('aria-disabled')) return;
  control.setAttribute('aria-disabled', 'true');
  fill(told);
  try {
    await act();
  } catch (error) {
    fill(told, messageOf(error));
  } finally {
    control.removeAttribute('aria-disabled');
  }
}

/** @type {(label: string, told: HTMLElement, act: () => Promise<unknown>, attributes?: Attributes) => HTMLElement} */
export function action(label, told, act, attributes = {}) {
  const element = button(label, () => attempt(element, told, act), attributes);
  return element;
}

/** @type {(fields: Child[], verb: string, submit: () => Promise<unknown>, ...otherButtons: Child[]) => HTMLElement} */
export function form(fields, verb, submit, ...otherButtons) {
  const [told, send] = [complaint(), h('button.primary', { type: 'submit' }, verb)];
  const element = h('form.form', {}, fields, told, h('div.actions', {}, otherButtons, send));
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    attempt(send, told, submit);
  });
  return element;
}

/** Shows a modal dialog, which leaves the document when it closes. @type {(title: string, content: (close: () => void) => Child | Child[]) => void} */
export function openDialog(title, content) {
  const dialog = /** @type {HTMLDialogElement} */ (h('dialog', { 'aria-label': title }));
  fill(
    dialog,
    h('h2', {}, title),
    content(() => dialog.close()),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** A form in a dialog, which closes once the server has taken it. @type {(title: string, fields: Child[], verb: string, submit: () => Promise<unknown>) => void} */
export const ask = (title, fields, verb, submit) =>
  openDialog(title, (close) => form(fields, verb, () => submit().then(close), button('Close', close)));
