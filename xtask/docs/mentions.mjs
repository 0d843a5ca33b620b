// A command that is only mentioned, or is not run, must at least exist and have the flags that it is given.
import { spawnSync } from 'node:child_process';

/** @type {Map<string, string>} */
const helps = new Map();

/** @param {string} program @param {string[]} words */
function help(program, words) {
  const key = [program, ...words].join(' ');
  if (!helps.has(key)) helps.set(key, spawnSync(program, [...words, '--help'], { encoding: 'utf8' }).output.join(''));
  return helps.get(key);
}

/** @param {string} listing @param {string} name */
const lists = (listing, name) => listing.split('\n').some((line) => line.startsWith(`  ${name} `));

/** @param {string} text @returns {string[]} */
function unknownIn(text) {
  const task = text.match(/\bcargo xtask ([a-z]+)/)?.[1];
  if (task) return lists(help(process.env.XTASK, []), task) ? [] : [task];
  const rest = text.match(/(?:^|[ (])surefoot ([^]+)/)?.[1];
  if (!rest) return [];
  const words = [];
  for (const word of rest.split(/\s+/)) {
    const listing = help(process.env.SUREFOOT, words);
    if (!listing.includes('\nCommands:') || !/^[a-z]/.test(word)) break;
    const choices = word.split('\\|');
    if (!choices.every((choice) => lists(listing, choice))) return [word];
    words.push(choices[0]);
  }
  const flags = (/** @type {string} */ within) => within.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [''];
  const known = flags(help(process.env.SUREFOOT, words));
  return flags(rest.split(/ [|;&]/)[0]).filter((flag) => flag && !known.includes(flag));
}

/** @param {import('./page.mjs').Page} page */
export function mentionFlaws({ spans, elsewhere, exempt }) {
  const flaws = (/** @type {import('./page.mjs').Excerpt} */ { line, text }) =>
    unknownIn(text).map((word) => `line ${line}: there is no ${word}, in: ${text}`);
  return [...spans, ...elsewhere, ...exempt].flatMap(flaws);
}
