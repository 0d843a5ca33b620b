// A US keyboard, and the names by which a journey asks for its keys.
// https://w3c.github.io/uievents-code/ and https://w3c.github.io/uievents-key/

/** @typedef {{ key: string, code: string, keyCode: number, location?: number, text?: string, shifted?: string }} Key */

/** Keys that are the same in `key` and `code`, with their key codes. */
const NAMED = {
  Backspace: 8,
  Tab: 9,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
};
const MODIFIERS = { Shift: 16, Control: 17, Alt: 18, Meta: 91 };
/** @type {[code: string, keyCode: number, plainAndShifted: string][]} */
const PUNCTUATION = [
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, '\'"'],
];
const ALIASES = {
  Enter: ['return', '\n', '\r'],
  Escape: ['esc'],
  Delete: ['del'],
  Tab: ['\t'],
  Control: ['ctrl', 'controlormeta'],
  Meta: ['cmd', 'command'],
  Alt: ['option'],
  ArrowLeft: ['left'],
  ArrowUp: ['up'],
  ArrowRight: ['right'],
  ArrowDown: ['down'],
};

/** Keys by character, and by lower-case name. */
function buildLayout() {
  /** @type {Map<string, Key>} */
  const keys = new Map();
  /** @type {(code: string, keyCode: number, plain: string, shifted: string) => void} */
  const printable = (code, keyCode, plain, shifted) => {
    keys.set(shifted, { key: shifted, code, keyCode, text: shifted });
    for (const name of [plain, code.toLowerCase()]) keys.set(name, { key: plain, code, keyCode, text: plain, shifted });
  };
  for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')
    printable(`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase(), letter);
  [...')!@#$%^&*('].forEach((shifted, digit) => printable(`Digit${digit}`, 48 + digit, String(digit), shifted));
  for (const [code, keyCode, [plain, shifted]] of PUNCTUATION) printable(code, keyCode, plain, shifted);
  printable('Space', 32, ' ', ' ');
  for (const [key, keyCode] of Object.entries(NAMED)) keys.set(key.toLowerCase(), { key, code: key, keyCode });
  for (const [key, keyCode] of Object.entries(MODIFIERS))
    keys.set(key.toLowerCase(), { key, code: `${key}Left`, keyCode, location: 1 });
  for (let n = 1; n <= 12; n++) keys.set(`f${n}`, { key: `F${n}`, code: `F${n}`, keyCode: 111 + n });
  keys.set('enter', { key: 'Enter', code: 'Enter', keyCode: 13, text: '\r' });
  keys.set('numpadenter', { key: 'Enter', code: 'NumpadEnter', keyCode: 13, text: '\r', location: 3 });
  for (const [name, aliases] of Object.entries(ALIASES)) {
    for (const alias of aliases) keys.set(alias, /** @type {Key} */ (keys.get(name.toLowerCase())));
  }
  return keys;
}

const LAYOUT = buildLayout();

/**
 * @param {string} name
 * @returns {Key | undefined}
 */
function keyNamed(name) {
  if ([...name].length === 1) return LAYOUT.get(name) ?? { key: name, code: '', keyCode: 0, text: name };
  return LAYOUT.get(name.replaceAll(' ', '').toLowerCase());
}

/**
 * The keys of a chord such as `Control+Shift+K`, in the order that they go down; null if one is unknown.
 * @param {string} chord
 * @returns {Key[] | null}
 */
function parseChord(chord) {
  const names = chord.split(/(?<=[^+])\+(?=.)/).map((name) => name.trim() || name);
  // In `Control+K` the capital names the key; it does not ask for Shift.
  const keys = names.map((name) => keyNamed(names.length > 1 ? name.toLowerCase() : name));
  if (!keys.every((key) => key !== undefined)) return null;
  if (!keys.some(({ key }) => key === 'Shift')) return keys;
  return keys.map((key) => (key.shifted ? { ...key, key: key.shifted, text: key.shifted } : key));
}

module.exports = { parseChord };
