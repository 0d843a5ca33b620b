// A text area over a copy of its text, which has the colours, the line numbers and the marks of mistakes.
import { fill, h } from '../report/web/dom.js';
import { textarea } from './form.js';

const STEP = /^(\s*(?:\d+[.)]|[-*+])\s+)(.*)$/;

/** @param {string} line */
function coloured(line) {
  if (/^(#+\s|---\s*$)/.test(line)) return [h('span.section', {}, line)];
  const [, bullet, words = line] = line.match(STEP) ?? [];
  const pieces = words
    .split(/("[^"]*"|“[^”]*”|`[^`]*`)/)
    .map((piece, index) => (index % 2 ? h('span.quoted', {}, piece) : piece));
  return [bullet && h('span.muted', {}, bullet), ...pieces];
}

/** @type {(label: string, text: string, changed: () => void) => { element: HTMLElement, area: HTMLTextAreaElement, set(text: string): void, mark(wrong: number[], doubtful: number[]): void, goTo(line: number): void }} */
export function editor(label, text, changed) {
  const area = textarea(text, { 'aria-label': label, autocapitalize: 'off' });
  const copy = h('div.copy', { 'aria-hidden': true });
  /** @type {string[]} */
  let drawn = [];

  /** Only the lines that changed are replaced, so a long journey stays quick to type in. */
  function draw() {
    const lines = area.value.split('\n');
    const shorter = Math.min(lines.length, drawn.length);
    let [head, tail] = [0, 0];
    while (head < shorter && lines[head] === drawn[head]) head++;
    while (head + tail < shorter && lines.at(-1 - tail) === drawn.at(-1 - tail)) tail++;
    const old = [...copy.children];
    for (const line of old.slice(head, old.length - tail)) line.remove();
    for (const line of lines.slice(head, lines.length - tail)) {
      copy.insertBefore(fill(h('div.line'), coloured(line)), old[old.length - tail] ?? null);
    }
    drawn = lines;
  }

  /** @param {string} next */
  function set(next) {
    if (area.value !== next) area.value = next;
    draw();
    changed();
  }

  area.addEventListener('input', () => set(area.value));
  draw();
  return {
    element: h('div.editor', {}, h('div.layers', {}, copy, area)),
    area,
    set,
    mark(wrong, doubtful) {
      for (const line of copy.querySelectorAll('[data-tone]')) line.removeAttribute('data-tone');
      for (const line of wrong) copy.children[line - 1]?.setAttribute('data-tone', 'fail');
      for (const line of doubtful) copy.children[line - 1]?.setAttribute('data-tone', 'inconclusive');
      area.setAttribute('aria-invalid', `${wrong.length > 0}`);
    },
    goTo(line) {
      const end = drawn.slice(0, line).join('\n').length;
      area.focus({ preventScroll: true });
      area.setSelectionRange(end, end);
      copy.children[line - 1]?.scrollIntoView({ block: 'nearest' });
    },
  };
}
