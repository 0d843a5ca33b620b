// The team's quotas, its named settings and its audit log.
import { href } from '../address.js';
import { call, get, getAll } from '../api.js';
import { ask, field, input, linesOf, select, textarea } from '../parts/form.js';
import { ago, dateAndTime, number, spoken } from '../parts/format.js';
import { card, heading, sheet, tiles } from '../parts/layout.js';
import { empty, notify } from '../parts/states.js';
import { pagedTable } from '../parts/table.js';
import { button, h } from '../report/web/dom.js';
import { KINDS } from './setting-kinds.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Child } from '../report/web/dom.js' */
/** @import { Me, Opener, Setting, Visit } from '../types.js' */
/** @import { Entry, Kind } from './setting-kinds.js' */

/** @type {Column<{ at: string, actor: string, action: string, subject: string }>[]} */
const AUDIT = [
  ['When', ({ at }) => dateAndTime(at), 'minor'],
  ['Who', ({ actor }) => actor],
  ['Did', ({ action }) => action],
  ['To', ({ subject }) => h('code.clipped', { title: subject }, subject), 'wide'],
];

/** @type {(entry: Entry, value: any) => { element: HTMLElement, read(): unknown }} */
function control({ label, type, isOptional, hint }, value) {
  const required = isOptional ? null : '';
  if (type === 'lines') {
    const area = textarea((value ?? []).join('\n'), { rows: 2, required });
    return { element: field(label, area, hint), read: () => linesOf(area) };
  }
  const box = Array.isArray(type)
    ? select(
        type.map((choice) => [choice, choice]),
        value,
      )
    : type === 'code'
      ? textarea(value ?? '', { rows: 12, required })
      : input({ type, required, value: value ?? null, autocomplete: type === 'password' ? 'new-password' : 'off' });
  return { element: field(label, box, hint), read: () => box.value || undefined };
}

/** @type {(kind: Kind, stored: Partial<Setting>, changed: () => void) => void} */
function edit({ path, noun, entries }, stored, changed) {
  // A secret may be for one environment, which is then part of what names it.
  const { name = '', environment } = stored;
  const naming = input({ required: '', pattern: '.*[^.].*', value: name });
  const controls = entries.map((entry) => control(entry, stored[entry.name]));
  const fields = [!name && field('Name', naming), ...controls.map(({ element }) => element)];
  ask(name ? `Edit ${name}` : `New ${noun}`, fields, 'Save', async () => {
    const chosen = naming.value.trim();
    const isTaken = !name && (await getAll([path])).some((other) => other.name === chosen && !other.environment);
    if (isTaken) throw new Error(`The name ${chosen} is taken.`);
    const values = Object.fromEntries(entries.map((entry, index) => [entry.name, controls[index].read()]));
    const kept = Object.entries(stored).filter(([key]) => !['name', 'environment', 'updated', 'by'].includes(key));
    await call('PUT', [path, chosen], { query: { environment }, body: { ...Object.fromEntries(kept), ...values } });
    notify(`Saved ${chosen}`);
    changed();
  });
}

/** @type {(visit: Visit, kind: Kind) => Promise<HTMLElement[]>} */
async function settingsOf({ signal, may }, kind) {
  const { path, noun, purpose, summary } = kind;

  const changed = () => void list.restart();
  const remove = (/** @type {Setting} */ { name, environment }) =>
    ask(`Delete ${name}?`, [h('p', {}, `New jobs will no longer find this ${noun}.`)], 'Delete', () =>
      call('DELETE', [path, name], { query: { environment } }).then(changed),
    );
  const tools = (/** @type {Setting} */ setting) => [
    button('Edit', () => edit(kind, setting, changed), {
      'aria-label': `Edit ${setting.name}`,
      'data-of': setting.updated,
    }),
    button('Delete', () => remove(setting), { 'aria-label': `Delete ${setting.name}` }),
  ];
  /** @type {Column<Setting>[]} */
  const columns = [
    [
      'Name',
      ({ name, environment }) => [h('strong', {}, name), environment && h('small', {}, `In ${environment}`)],
      'lead',
    ],
    ['Holds', (setting) => h('span.clipped.muted', {}, summary(setting)), 'wide minor'],
    ['Changed', ({ updated }) => ago(updated), 'minor'],
  ];
  if (may('admin')) columns.push(['Actions', tools, 'tools']);
  const list = await pagedTable({
    label: spoken(path),
    columns,
    path: [path],
    signal,
    whenEmpty: () => empty(`No ${path} yet`, purpose),
  });
  const create = may('admin') && button(`New ${noun}`, () => edit(kind, {}, changed), { class: 'primary' });
  return [card(spoken(path), list.element, create)];
}

/** @param {Me} me */
function usageOf({ tenant: { quotas }, usage }) {
  const megabytes = (/** @type {number} */ bytes) => `${number(bytes / 1e6)} MB`;
  /** @type {(used: number, quota: number | null, write?: typeof number) => Child[]} */
  const share = (used, quota, write = number) => [write(used), quota !== null && h('small', {}, ` of ${write(quota)}`)];
  return tiles([
    ['Runs at once', quotas.concurrency === null ? 'No limit' : number(quotas.concurrency)],
    ['Runs this month', share(usage.runs, quotas.runs_per_month)],
    ['Tokens this month', share(usage.tokens, quotas.tokens_per_month)],
    ['Storage', share(usage.storage_bytes, quotas.storage_bytes, megabytes)],
  ]);
}

/** @type {Opener} */
export async function settingsPage(visit) {
  const { signal } = visit;
  const names = [...KINDS.map(({ path }) => path), ...(visit.may('admin') ? ['audit'] : [])];
  const current = names.includes(visit.id) ? visit.id : names[0];
  const kind = KINDS.find(({ path }) => path === current);
  const audit = async () => {
    const whenEmpty = () => empty('Nothing yet', 'Changes, answers and each look at evidence are listed here.');
    return [
      card('Audit', (await pagedTable({ label: 'Audit', columns: AUDIT, path: ['audit'], signal, whenEmpty })).element),
    ];
  };
  /** @type {[Me, HTMLElement[]]} */
  const [me, content] = await Promise.all([get(['me'], signal), kind ? settingsOf(visit, kind) : audit()]);
  const links = names.map((name) =>
    h('a', { href: href(['settings', name]), 'aria-current': name === current && 'page' }, spoken(name)),
  );
  const about = `Your team may run against ${me.tenant.allowed_origins.join(', ') || 'no origin yet'}.`;
  return {
    title: spoken(current),
    element: sheet(
      heading('Settings', { about }),
      usageOf(me),
      h('nav.sections', { 'aria-label': 'Settings' }, links),
      content,
    ),
  };
}
