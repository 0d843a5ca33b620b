// A run in the report's views, alone or beside another.
import { href, noteInAddress } from '../address.js';
import { call, get, hasStatus, request } from '../api.js';
import { action, complaint, openDialog, select } from '../parts/form.js';
import { dateAndTime } from '../parts/format.js';
import { link } from '../parts/layout.js';
import { messageOf, notify } from '../parts/states.js';
import { runName } from '../parts/verdicts.js';
import { button, counted, fill, h } from '../report/web/dom.js';
import { Run as Evidence } from '../report/web/run.js';
import { player } from '../report/web/views/player.js';
import { attemptsTable, runOutline } from './run-outline.js';

/** @import { Navigation, Place } from '../report/web/types.js' */
/** @import { Opener, Run, Visit } from '../types.js' */

const ADDRESS_MS = 100;

/** @type {(id: string, against: string | undefined, signal: AbortSignal) => Promise<Evidence>} */
async function evidenceOf(id, against, signal) {
  const { listing, data, pictures } = await get(['runs', id, 'view'], signal, { against });
  return new Evidence(listing, data, (index) => `data:image/png;base64,${pictures[index]}`);
}

/** Recent runs of the same journey that still have evidence, with passes and failures among them. @type {(run: Run, signal: AbortSignal) => Promise<Run[]>} */
async function relativesOf({ id, journey }, signal) {
  const pages = await Promise.all(
    ['pass', 'fail', ''].map((verdict) => get(['runs'], signal, { journey, verdict, limit: 15 })),
  );
  /** @type {Map<string, Run>} */
  const runs = new Map(pages.flatMap(({ items }) => items).map((other) => [other.id, other]));
  return [...runs.values()].filter((other) => other.id !== id && other.state === 'done' && other.artifacts !== 'none');
}

/** A pass to hold a run against, of the same job if there is one. @type {(run: Run, relatives: Run[]) => Run | undefined} */
function baselineOf({ verdict, job }, relatives) {
  const passes = relatives.filter((other) => verdict !== 'pass' && other.verdict === 'pass');
  return passes.find((other) => other.job === job) ?? passes[0];
}

/** @param {Run} run */
async function download({ id }) {
  const address = URL.createObjectURL(await (await request('GET', ['runs', id, 'bundle'])).blob());
  h('a', { href: address, download: `${id}.tar` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {Run} run */
async function replay({ id }) {
  const { exact, departure } = await call('POST', ['runs', id, 'replay'], { body: {} });
  if (!exact) throw new Error(`The replay departed from the run: ${departure}`);
  notify('The replay matched the run exactly.');
}

/** @type {(visit: Visit, run: Run, relatives: Run[], told: HTMLElement, navigation: Navigation) => HTMLElement} */
function toolbar({ query: { vs }, may }, run, relatives, told, navigation) {
  const options = relatives.map(
    (other) =>
      /** @type {[string, string]} */ ([
        other.id,
        `${other.verdict}: ${runName(other)}, ${dateAndTime(other.created)}`,
      ]),
  );
  if (vs && !relatives.some((other) => other.id === vs)) options.unshift([vs, 'The run in the link']);
  const choice = select([['', vs ? 'This run alone' : 'Compare with…'], ...options], vs, {
    'aria-label': 'Compare with',
  });
  choice.addEventListener('change', () => location.assign(navigation.href({ vs: choice.value })));
  const pass = baselineOf(run, relatives);
  const showAttempts = () =>
    openDialog('Lost attempts', (close) => [attemptsTable(run), h('div.actions', {}, button('Close', close))]);
  return h(
    'div.toolbar',
    {},
    h(
      'p.grow',
      {},
      link('Job', href(['jobs', run.job]), '.up'),
      h('span.muted', {}, ` / ${runName(run)}${run.worker ? ` on ${run.worker}` : ''}`),
    ),
    !vs && pass && link('Compare with a pass', href(['runs', run.id], { vs: pass.id })),
    options.length > 0 && choice,
    run.lost_attempts.length > 0 && button(counted(run.lost_attempts.length, 'lost attempt'), showAttempts),
    may('runner') && run.artifacts === 'full' && action('Replay', told, () => replay(run)),
    action('Download', told, () => download(run)),
  );
}

/** @type {Opener} */
export async function runPage(visit) {
  const { id, signal } = visit;
  const vs = visit.query.vs || undefined;
  /** @type {Run} */
  const run = await get(['runs', id], signal);
  if (run.state !== 'done') return runOutline(visit, run);
  if (run.artifacts === 'none') return runOutline(visit, run, 'No evidence of this run is kept.');

  const told = complaint();
  const [relatives, other] = await Promise.all([
    relativesOf(run, signal),
    vs &&
      evidenceOf(vs, undefined, signal).catch(
        (error) => void fill(told, `The other run cannot be shown. ${messageOf(error)}`),
      ),
  ]);

  let evidence;
  try {
    evidence = await evidenceOf(id, other ? vs : baselineOf(run, relatives)?.id, signal);
  } catch (error) {
    if (!hasStatus(error, 410)) throw error;
    return runOutline(visit, run, messageOf(error));
  }

  /** @type {Place} */
  let place = {};
  let timer = 0;
  /** @type {Navigation} */
  const navigation = {
    href: (changes) => href(['runs', id], { ...place, ...changes }),
    go(changes) {
      view.show((place = { ...place, ...changes }));
      // Browsers refuse an address that changes as fast as a scrubber moves.
      clearTimeout(timer);
      timer = setTimeout(() => signal.aborted || noteInAddress({ ...place }), ADDRESS_MS);
    },
  };
  const view = player(evidence, other || undefined, navigation, evidence.data.explanation.difference ?? []);
  return {
    title: `${run.verdict}: ${run.title}`,
    element: h(
      'div.inspecting',
      {},
      h('div', {}, toolbar(visit, run, relatives, told, navigation), told),
      view.element,
    ),
    press: view.press,
    follow(query) {
      clearTimeout(timer);
      if ((query.vs || undefined) !== vs) return false;
      view.show((place = query));
      return true;
    },
  };
}
