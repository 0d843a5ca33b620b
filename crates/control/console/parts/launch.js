// The dialog that starts a job, and the fields that say where runs go.
import { href } from '../address.js';
import { getAll, starter } from '../api.js';
import { recall, remember } from '../key.js';
import { h } from '../report/web/dom.js';
import { ask, field, input, linesOf, select, textarea } from './form.js';

/** @import { Job, Setting, Visit } from '../types.js' */

/** @type {(settings: Setting[], none?: string) => [string, string][]} */
export function namesOf(settings, none) {
  const names = settings.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  return none ? [['', none], ...names] : names;
}

/** An environment or an address. It starts as it was last used. @type {(visit: Visit, like?: Job) => Promise<{ fields: HTMLElement[], read(): object }>} */
export async function destination({ signal, me }, like) {
  /** @type {Setting[]} */
  const environments = await getAll(['environments'], signal);
  const memory = `surefoot.destination.${me.tenant.id}`;
  const last = like ?? JSON.parse(recall(memory, 'localStorage') ?? 'null');
  const environment = select([...namesOf(environments), ['', 'Another address']], last && (last.environment ?? ''));
  const address = input({
    type: 'url',
    required: '',
    placeholder: 'https://staging.example.com',
    value: last?.base_url ?? null,
  });
  const allowed = me.tenant.allowed_origins.join(', ') || 'no origin yet';
  const fields = [field('Environment', environment), field('Base URL', address, `Your team may reach ${allowed}.`)];
  const adjust = () => (fields[1].hidden = address.disabled = environment.value !== '');
  environment.addEventListener('change', adjust);
  fields[0].hidden = environments.length === 0;
  adjust();
  return {
    fields,
    read() {
      const chosen = environment.value ? { environment: environment.value } : { base_url: address.value };
      remember(memory, 'localStorage', JSON.stringify(chosen));
      return chosen;
    },
  };
}

/** @param {string} line */
function fixtureOf(line) {
  const [, name, value] = line.match(/^([^=]+?)\s*=\s*(.*)$/) ?? [];
  if (!name) throw new Error(`A fixture is written as name = value, and this is not: ${line}`);
  return [name, value];
}

/**
 * @param {Visit} visit
 * @param {object} options
 * @param {string} options.title
 * @param {() => object} options.subject The journey or the source, as the API takes it.
 * @param {HTMLElement} [options.choice] A field that `subject` reads.
 * @param {boolean} [options.needsPlanner]
 * @param {Job} [options.like] A job whose settings it starts from.
 */
export async function launch(visit, { title, subject, choice, needsPlanner, like }) {
  const [where, planners, policies] = await Promise.all([
    destination(visit, like),
    getAll(['planners'], visit.signal),
    getAll(['policies'], visit.signal),
  ]);
  const whole = (/** @type {import('./form.js').Attributes} */ attributes) => input({ type: 'number', ...attributes });
  const repeats = whole({ min: 1, required: '', value: like?.total ?? 1 });
  const concurrency = whole({ min: 1, placeholder: 'As the quota allows' });
  const [priority, retries] = [whole({ min: -100, max: 100, placeholder: 0 }), whole({ min: 0 })];
  const seed = whole({ min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: 'Random' });
  const planner = select(namesOf(planners, 'None'), like?.planner ?? (needsPlanner ? planners[0]?.name : ''));
  const policy = select(namesOf(policies, 'None'), like?.policy);
  const [fixtures, chaos] = [textarea('', { rows: 2, placeholder: 'customer = Acme' }), input({ type: 'checkbox' })];
  const more = h(
    'div.form',
    {},
    h(
      'div.pair',
      {},
      field('Priority', priority, 'Higher goes first.'),
      field('Retries', retries, 'If a worker is lost.'),
    ),
    field('Seed', seed),
    field('Fixtures', fixtures, 'One name = value a line.'),
    h('label.check', {}, chaos, 'Chaos: let the seed choose delays and faults'),
  );
  const fields = [
    choice,
    ...where.fields,
    h('div.pair', {}, field('Runs', repeats), field('At once', concurrency)),
    h('div.pair', {}, field('Planner', planner), field('Policy', policy)),
    h('details', {}, h('summary', {}, 'More options'), more),
  ];
  const start = starter(['jobs']);
  ask(title, fields, 'Launch', async () => {
    const numbers = Object.entries({ repeats, concurrency, priority, retries, seed }).filter(([, { value }]) => value);
    const job = await start({
      ...subject(),
      ...where.read(),
      ...Object.fromEntries(numbers.map(([name, { value }]) => [name, Number(value)])),

      planner: planner.value || undefined,
      policy: policy.value || undefined,
      fixtures: Object.fromEntries(linesOf(fixtures).map(fixtureOf)),
      chaos: chaos.checked,
    });
    location.assign(href(['jobs', job.id]));
  });
}
