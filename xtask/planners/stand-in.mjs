// A script in the place of a model. It is told the answers, so it tests the loop and says nothing of any model.
import { serve } from './harness.mjs';
import { PROVIDERS } from './providers.mjs';

/** @typedef {Generator<[string, object], any, string>} Script Yields calls, and is given the answer to each. */

/** @param {any} target */
const scopesOf = (target) => ({
  row: target.scopes.find((/** @type {any} */ scope) => scope.row_containing)?.row_containing,
  section: target.scopes.find((/** @type {any} */ scope) => scope.named)?.named.name,
});

/** Searches the page for a target of `surefoot check --json`, and returns its id. @param {any} target @returns {Script} */
export function* find(target) {
  const [name, { row = '' }] = [target.locator.name, scopesOf(target)];
  const found = yield ['look', { find: `${name} ${row}` }];
  const lines = found.split('\n').filter((line) => line.includes(row));
  const controls = lines.flatMap((line) => [...line.matchAll(/#(\d+) "([^"]*)"/g)]);
  const control = controls.find(([, , own]) => own === name) ?? controls.find(([, , own]) => own.includes(name));
  return Number(control?.[1] ?? 0);
}

/** Proposes what a goal's locked steps say. @param {any[]} steps @returns {Script} */
export function* retrace(steps) {
  for (const [index, { intent }] of steps.entries()) {
    const [[kind, detail]] = Object.entries(intent.act ?? intent.expect);
    if (intent.act) {
      const action = kind === 'set_checked' ? (detail.checked ? 'check' : 'uncheck') : kind;
      const text = detail.text ?? detail.options?.[0] ?? detail.files?.[0];
      yield ['act', { steps: [{ action, id: yield* find(detail.target ?? detail), text }] }];
    } else {
      const text = kind === 'rows' ? detail.count : detail.locator.name;
      yield ['expect', { checks: [{ check: kind, text, ...scopesOf(detail) }], done: index === steps.length - 1 }];
    }
  }
}

/**
 * Serves a script for each task that it is given, and returns its table for surefoot.toml.
 * @param {(opening: string) => Script} start
 */
export async function standIn(start) {
  let [task, script] = ['', /** @type {Script} */ (undefined)];
  const url = await serve(({ body: { messages } }) => {
    const opening = messages[1].content;
    // A conversation also opens when the one before it is compacted.
    const isNew = messages.length === 2 && !opening.includes('The answer to your last call');
    if (isNew) [task, script] = [opening, start(opening)];
    const { done, value } = script.next(messages.at(-1).content);
    const [tool, input] = done ? ['give_up', { reason: `The script has ended: ${task.slice(0, 80)}` }] : value;
    const answer = PROVIDERS['openai-compatible'].answer({ id: 'call', tool, input });
    return { json: { ...answer, usage: undefined } };
  });
  return `[planners.stand-in]\nprovider = "openai-compatible"\nmodel = "stand-in"\nbase_url = "${url}/v1"\n`;
}
