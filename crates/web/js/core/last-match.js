// `RegExp.$1` and its kind: https://github.com/tc39/proposal-regexp-legacy-features
const match = Function.prototype.call.bind(RegExp.prototype.exec);

/** The caller may change the array that it is given, so its parts are kept apart from it. */
let parts = [''];
let input = '';
let index = 0;

const { exec } = {
  /**
   * @this {RegExp}
   * @param {string} text
   */
  exec(text) {
    const result = match(this, text);
    if (result !== null) {
      parts = result.slice();
      ({ input, index } = result);
    }
    return result;
  },
};
RegExp.prototype.exec = exec;

/** @type {[string[], () => string | undefined][]} */
const STATICS = [
  [['input', '$_'], () => input],
  [['lastMatch', '$&'], () => parts[0]],
  [['lastParen', '$+'], () => (parts.length > 1 ? parts.at(-1) : '')],
  [['leftContext', '$`'], () => input.slice(0, index)],
  [['rightContext', "$'"], () => input.slice(index + parts[0].length)],
];
for (let group = 1; group <= 9; group++) STATICS.push([[`$${group}`], () => parts[group]]);

for (const [names, read] of STATICS) {
  for (const name of names)
    Object.defineProperty(RegExp, name, { get: () => read() ?? '', set() {}, configurable: true });
}
