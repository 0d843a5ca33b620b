// Planners side by side.
import { href } from '../address.js';
import { get, poll } from '../api.js';
import { barChart } from '../parts/charts.js';
import { NONE, dateAndTime, number, percent, spoken } from '../parts/format.js';
import { card, heading, link, sheet } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { table } from '../parts/table.js';
import { jobBar } from '../parts/verdicts.js';
import { badge, counted, duration, fill, h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Benchmark, Job, Opener, Score } from '../types.js' */

const REFRESH_MS = 1500;
const COLOURS = 6;

/** @param {number} cost */
const money = (cost) => cost.toLocaleString('en', { maximumSignificantDigits: 3 });

/** @type {{ title: string, of(score: Score): number | null, write(value: number): string, isShare?: boolean }[]} */
const CHARTS = [
  { title: 'Pass rate', of: (score) => score.pass_rate, write: percent, isShare: true },
  { title: 'Repeatability', of: (score) => score.repeatability, write: percent, isShare: true },
  { title: 'Median time', of: (score) => score.median_ms, write: duration },
  { title: 'Tokens a run', of: (score) => score.tokens, write: number },
  { title: 'Cost a run', of: (score) => score.cost, write: money },
  { title: 'Refused proposals a run', of: (score) => score.refused, write: number },
];

/** @type {Column<Score>[]} */
const FIGURES = [
  ['Planner', ({ planner }) => h('strong', {}, planner), 'lead'],
  [
    'Why runs fell short',
    ({ failures }) =>
      Object.entries(failures).map(([kind, runs]) =>
        h('span.tag', { 'data-tone': 'fail' }, `${spoken(kind)}: ${runs}`),
      ),
    'wide',
  ],
  ['Passed', ({ passed, runs }) => `${number(passed)} of ${number(runs)}`, 'figure'],
  ['Steps a run', ({ steps }) => number(steps), 'figure minor'],
  ['Recovered', ({ recovery_rate }) => (recovery_rate === null ? NONE : percent(recovery_rate)), 'figure minor'],
];

/** @param {Benchmark} benchmark */
function charts({ planners, scores }) {
  return CHARTS.map(({ title, of, write, isShare }) => {
    const bars = planners.map((name, index) => {
      const score = scores.find(({ planner }) => planner === name);
      return { name, tone: `series-${index % COLOURS}`, value: score ? of(score) : null };
    });
    return card(
      title,
      barChart(bars, write, isShare ? 1 : undefined),
      h('small', {}, isShare ? 'Higher is better' : 'Lower is better'),
    );
  });
}

/** A row holds the jobs of one journey. @type {(planner: string) => Column<Job[]>} */
const plannerColumn = (planner) => [
  planner,
  (jobs) =>
    jobs
      .filter((job) => job.planner === planner)
      .map((job) =>
        h(
          'div.result',
          {},
          jobBar(job),
          link(`${number(job.counts.pass)} of ${number(job.total)} passed`, href(['jobs', job.id])),
        ),
      ),
];

/** @type {Opener} */
export async function benchmarkPage({ id, signal }) {
  /** @type {Benchmark} */
  const first = await get(['benchmarks', id], signal);
  const [state, drawn, figures] = [h('span', { role: 'status' }), h('div.charts.three'), table('Figures', FIGURES)];
  const results = table('Results by journey', [
    ['Journey', ([job]) => job.journey.title, 'wide'],
    ...first.planners.map(plannerColumn),
  ]);
  const [progress, figuresCard] = [h('span'), card('Figures', figures.element)];
  const none = h('div.card', {}, empty('No run has ended yet', 'The charts fill in as runs end.'));
  let shown = '';

  /** @param {Benchmark} benchmark */
  function draw(benchmark) {
    const { done, total, scores, jobs } = benchmark;
    if (shown === `${benchmark.state} ${done}`) return;

    shown = `${benchmark.state} ${done}`;
    if (state.textContent !== benchmark.state) fill(state, badge(benchmark.state));
    fill(progress, `${number(done)} of ${counted(total, 'run')} done`);
    fill(drawn, charts(benchmark));
    figures.show(scores);
    results.show([...Map.groupBy(jobs, (job) => job.journey.id).values()]);
    [drawn.hidden, figuresCard.hidden, none.hidden] = [scores.length === 0, scores.length === 0, scores.length > 0];
  }

  draw(first);
  if (first.done < first.total) {
    poll(REFRESH_MS, signal, async () => {
      const latest = await get(['benchmarks', id], signal);
      draw(latest);
      return latest.done < latest.total;
    });
  }
  const about = [progress, ` · ${counted(first.journeys.length, 'journey')} · ${dateAndTime(first.created)}`];
  const top = heading(first.name, { up: ['Benchmarks', href(['benchmarks'])], beside: state, about });
  return {
    title: `Benchmark: ${first.name}`,
    element: sheet(top, none, drawn, figuresCard, card('Results by journey', results.element)),
  };
}
