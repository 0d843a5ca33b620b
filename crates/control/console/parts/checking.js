// What the server makes of a journey as it is typed: its mistakes, and its graph.
import { call } from '../api.js';
import { counted, fill, h, nothing } from '../report/web/dom.js';
import { graphList } from '../report/web/views/graph.js';
import { messageOf } from './states.js';

/** @import { GraphNode } from '../report/web/types.js' */
/** @import { Mistake, Source, Validation } from '../types.js' */

const TYPING_MS = 250;
const MOST_MISTAKES = 50;
const GOAL = 'This step is in no built-in form, so a planner has to work it out.';

/**
 * @param {() => Source & { name: string }} source
 * @param {{ mark(wrong: number[], doubtful: number[]): void, goTo(line: number): void }} editor
 * @param {AbortSignal} signal
 */
export function checker(source, editor, signal) {
  const [status, mistakes] = [h('span.checked', { role: 'status', id: 'checked' }), h('ul.mistakes')];
  const [graph, staleness] = [
    h('div.graph', {}, nothing('The graph appears once the journey has no mistakes.')),
    h('span.muted'),
  ];
  /** @type {Validation | undefined} */
  let latest;
  let [timer, checks] = [0, 0];

  /** @param {Mistake} mistake */
  const ownLine = ({ file, line }) => (file === source().name ? line : null);

  /** @param {Mistake} mistake */
  function item(mistake) {
    const { file, line, message, help } = mistake;
    const own = ownLine(mistake);
    const place = own
      ? h('button', { type: 'button' }, `Line ${own}`)
      : h('span.muted', {}, line ? `${file}:${line}` : file);
    if (own) place.addEventListener('click', () => editor.goTo(own));
    return h('li', {}, place, h('div', {}, h('p', {}, message), help && h('p.muted', {}, help)));
  }

  /** @param {NonNullable<Validation['graph']>} drawn */
  function drawGraph(drawn) {
    const scrolled = graph.querySelector('.list')?.scrollTop ?? 0;
    const list = graphList(drawn, null, (/** @type {GraphNode} */ _node, index) => list.show(drawn.nodes, index));
    fill(graph, list.element);
    list.show(drawn.nodes);
    list.element.scrollTop = scrolled;
  }

  /** @type {(tone: string, text: string) => void} */
  function say(tone, text) {
    status.dataset.tone = tone;
    if (status.textContent !== text) fill(status, text);
  }

  async function check() {
    const number = ++checks;
    try {
      const result = await call('POST', ['journeys', 'validate'], { body: source(), signal });
      // A slip of the finger also makes a goal, so those steps are pointed out.
      const body = { ...source(), goals: false };
      const plain =
        result.valid && result.needs_planner && (await call('POST', ['journeys', 'validate'], { body, signal }));
      if (number === checks) show((latest = result), plain ? plain.mistakes : []);
    } catch (error) {
      if (number === checks) say('inconclusive', `Not checked. ${messageOf(error)}`);
    }
  }

  /** @type {(result: Validation, goals: Mistake[]) => void} */
  function show(result, goals) {
    const fine = result.needs_planner ? 'No mistakes. Some steps are goals, which need a planner.' : 'No mistakes';
    if (result.valid) say(result.needs_planner ? 'inconclusive' : 'pass', fine);
    else say('fail', counted(result.mistakes.length, 'mistake'));
    const listed = result.valid ? goals.map((goal) => ({ ...goal, message: GOAL })) : result.mistakes;
    fill(mistakes, listed.slice(0, MOST_MISTAKES).map(item)).dataset.tone = result.valid ? 'inconclusive' : 'fail';
    mistakes.setAttribute('aria-label', result.valid ? 'Goals' : 'Mistakes');
    const [wrong, doubtful] = [result.mistakes, goals].map((all) => all.flatMap((each) => ownLine(each) ?? []));
    editor.mark(wrong, doubtful);
    if (result.graph) drawGraph(result.graph);
    fill(staleness, !result.graph && graph.querySelector('.list') && 'As it last was without mistakes');
  }

  return {
    status,
    mistakes,
    graph,
    staleness,
    check,
    needsPlanner: () => latest?.needs_planner,
    checkSoon() {
      clearTimeout(timer);
      timer = setTimeout(check, TYPING_MS);
    },
  };
}
