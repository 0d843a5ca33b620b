// How often runs of one job disagree, by day and by journey.
import { href } from '../address.js';
import { getAll } from '../api.js';
import { columnChart, legend } from '../parts/charts.js';
import { select } from '../parts/form.js';
import { NONE, number, percent, shortDay } from '../parts/format.js';
import { card, heading, link, sheet, tiles } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { fixedTable } from '../parts/table.js';
import { VERDICTS, countsText } from '../parts/verdicts.js';
import { counted, h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Counts, Flakiness, Opener, Tally } from '../types.js' */

const PERIODS = ['7', '30', '90'];
const DAY_MS = 86_400_000;
const MOST_JOURNEYS = 100;

/** @type {(tallies: Tally[]) => Tally} */
function total(tallies) {
  const sum = (/** @type {(tally: Tally) => number} */ amount) =>
    tallies.reduce((all, tally) => all + amount(tally), 0);
  const repeated = sum((tally) => tally.repeated);
  return {
    runs: sum((tally) => tally.runs),
    repeated,
    counts: /** @type {Counts} */ (
      Object.fromEntries(VERDICTS.map((verdict) => [verdict, sum(({ counts }) => counts[verdict])]))
    ),
    flaky_jobs: sum((tally) => tally.flaky_jobs),
    flakiness: repeated && sum((tally) => tally.flakiness * tally.repeated) / repeated,
  };
}

/** Every day of the period, also those without runs. @type {(journeys: Flakiness[], period: number) => (Tally & { name: string })[]} */
function byDay(journeys, period) {
  const groups = Map.groupBy(
    journeys.flatMap(({ days }) => days),
    ({ day }) => day,
  );
  // The server's clock may be ahead of this one.
  const last = Math.max(Date.now(), ...[...groups.keys()].map(Date.parse));
  return Array.from({ length: period }, (_, index) => {
    const day = new Date(last - (period - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    return { name: shortDay(day), ...total(groups.get(day) ?? []) };
  });
}

/** A job of one run cannot disagree with itself. @param {Tally} tally */
const flakinessText = ({ repeated, flakiness }) => (repeated > 0 ? percent(flakiness) : NONE);

/** @param {Tally} tally */
const toneOf = ({ runs, counts, flakiness }) =>
  runs === 0 ? 'queued' : flakiness > 0 ? 'inconclusive' : counts.pass === runs ? 'pass' : 'fail';

/** @type {(journey: Flakiness, period: number) => HTMLElement} */
function strip(journey, period) {
  const days = byDay([journey], period);
  const cells = days.map((day) =>
    h('span', { 'data-tone': toneOf(day), title: day.runs ? `${day.name}: ${countsText(day.counts)}` : null }),
  );
  const told = `Flaky on ${counted(days.filter(({ flakiness }) => flakiness > 0).length, 'day')} of ${days.filter(({ runs }) => runs > 0).length} with runs`;
  return h('div.strip', { role: 'img', 'aria-label': told }, cells);
}

/** @type {(journeys: Flakiness[], period: number) => HTMLElement[]} */
function report(journeys, period) {
  const [all, days] = [total(journeys), byDay(journeys, period)];
  const verdicts = days.map(({ name, counts }) => ({
    name,
    summary: countsText(counts),
    parts: VERDICTS.map((verdict) => /** @type {[string, number]} */ ([verdict, counts[verdict]])),
  }));
  const flakiness = days.map(({ name, repeated, flakiness }) => ({
    name,
    summary: repeated ? `${percent(flakiness)} of ${counted(repeated, 'repeated run')}` : '',
    parts: [/** @type {[string, number]} */ (['inconclusive', flakiness])],
  }));
  /** @type {Column<Flakiness>[]} */
  const columns = [
    [
      'Journey',
      ({ journey, title }) => [
        link(title, href(['flakiness'], { journey, days: period }), '.name'),
        h('small', {}, journey),
      ],
      'lead',
    ],
    ['By day', (journey) => strip(journey, period), 'wide minor'],
    ['Flakiness', flakinessText, 'figure'],
    ['Passed', ({ counts, runs }) => percent(counts.pass / runs), 'figure minor'],
    ['Runs', ({ runs }) => number(runs), 'figure minor'],
    [
      'Failures',
      ({ journey, counts }) =>
        counts.fail ? link(number(counts.fail), href(['runs'], { journey, verdict: 'fail' })) : number(counts.fail),
      'figure',
    ],
  ];
  const key = legend([
    ['pass', 'all passed'],
    ['inconclusive', 'flaky'],
    ['fail', 'did not pass'],
  ]);
  return [
    tiles([
      ['Flakiness', flakinessText(all), all.flakiness > 0 && 'inconclusive'],
      ['Flaky jobs', number(all.flaky_jobs)],
      ['Passed', percent(all.counts.pass / all.runs)],
      ['Runs', number(all.runs)],
    ]),
    h(
      'div.charts',
      {},
      card('Flakiness by day', columnChart(flakiness, percent, 0.02)),
      card('Verdicts by day', columnChart(verdicts, number, 2), legend(VERDICTS.map((verdict) => [verdict, verdict]))),
    ),
    card(
      journeys.length > MOST_JOURNEYS ? `The ${MOST_JOURNEYS} most flaky journeys` : 'Journeys',
      fixedTable('Flakiness of journeys', columns, journeys.slice(0, MOST_JOURNEYS)),
      key,
    ),
  ];
}

/** @type {Opener} */
export async function flakinessPage({ query: { journey, days: asked }, signal }) {
  const days = PERIODS.includes(asked) ? asked : '30';
  /** @type {Flakiness[]} */
  const items = await getAll(['flakiness'], signal, { days, journey });
  const journeys = items.filter(({ runs }) => runs > 0);
  const period = select(
    PERIODS.map((each) => [each, `Last ${each} days`]),
    days,
    { 'aria-label': 'Period' },
  );
  period.addEventListener('change', () => location.assign(href(['flakiness'], { journey, days: period.value })));
  const title = journey ? `Flakiness of ${journey}` : 'Flakiness';
  const top = heading(title, {
    up: journey ? ['All journeys', href(['flakiness'], { days })] : undefined,
    about: 'The share of repeated runs that disagree with the commonest verdict of their job. Days are in UTC.',
    actions: [period],
  });
  const none = empty('No runs in this period', 'Launch a journey with several runs to see whether they agree.');
  return { title, element: sheet(top, journeys.length > 0 ? report(journeys, Number(days)) : h('div.card', {}, none)) };
}
