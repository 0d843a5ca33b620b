// Writes a journey, with its mistakes and its graph beside it.
import { href } from '../address.js';
import { call, get, hasStatus } from '../api.js';
import { attachments } from '../parts/attachments.js';
import { checker } from '../parts/checking.js';
import { draftOf, keepDraft } from '../parts/drafts.js';
import { editor } from '../parts/editor.js';
import { action, ask, complaint, input, select } from '../parts/form.js';
import { ago } from '../parts/format.js';
import { launch } from '../parts/launch.js';
import { card, heading, link } from '../parts/layout.js';
import { notify } from '../parts/states.js';
import { button, fill, h } from '../report/web/dom.js';

/** @import { Journey, Opener, Visit } from '../types.js' */

const STARTER = `# Open the home page

1. Go to "/"
2. Expect to see "Welcome"
`;
/** What mistakes call a journey that has no name yet. */
const UNNAMED = 'journey.md';

/** @type {(visit: Visit, journey: Journey) => Promise<{ element: HTMLElement, newest: number }>} */
async function versionChoice({ signal }, { id, version }) {
  /** @type {{ items: { version: number, created: string }[] }} */
  const { items } = await get(['journeys', id, 'versions'], signal, { limit: 200 });
  const options = items.map(
    (each) =>
      /** @type {[string, string]} */ ([
        `${each.version}`,
        `Version ${each.version}, ${ago(each.created).textContent}`,
      ]),
  );
  const element = select(options, `${version}`, { 'aria-label': 'Version' });
  element.addEventListener('change', () => location.assign(href(['journeys', id], { version: element.value })));
  return { element, newest: Math.max(version, ...items.map((each) => each.version)) };
}

/** @param {Journey} journey */
function remove({ id, title }) {
  ask(
    `Delete ${title}?`,
    [h('p', {}, 'It can no longer be run or included. Its past runs stay.')],
    'Delete',
    async () => {
      await call('DELETE', ['journeys', id]);
      notify(`Deleted ${title}`);
      location.assign(href(['journeys']));
    },
  );
}

/** @type {Opener} */
export async function journeyPage(visit) {
  const { signal, query } = visit;
  /** @type {Journey | undefined} */
  const journey =
    visit.id === 'new' ? undefined : await get(['journeys', visit.id], signal, { version: query.version });
  const versions = journey && (await versionChoice(visit, journey));
  const isOld = journey?.version !== versions?.newest;
  const draftName = `${visit.me.tenant.id} ${visit.id} ${isOld ? journey?.version : ''}`;
  const saved = {
    text: (journey?.text ?? STARTER).replace(/\r\n?/g, '\n'),
    files: journey?.files ?? {},
    version: versions?.newest ?? 0,
  };
  const opened = draftOf(draftName) ?? saved;
  const [mayEdit, told, unsaved] = [visit.may('runner'), complaint(), h('span.unsaved')];
  const name = input({ 'aria-label': 'File name', placeholder: 'File name (from the title)' });
  const text = editor('Journey text', opened.text, edited);
  const attached = attachments(opened.files, mayEdit, told, edited);
  const content = () => ({ text: text.area.value, files: attached.files() });
  const source = () => ({ name: journey?.name ?? (name.value.trim() || UNNAMED), ...content() });
  const checking = checker(source, text, signal);
  const isEdited = () => text.area.value !== saved.text || attached.files() !== saved.files;

  function discard() {
    keepDraft(draftName, undefined);
    visit.reload();
  }

  function showEdited() {
    if (isEdited() === unsaved.hasChildNodes()) return;
    fill(
      unsaved,
      isEdited() && [h('span.tag', { 'data-tone': 'inconclusive' }, 'Unsaved'), button('Discard', discard)],
    );
  }

  function edited() {
    keepDraft(draftName, isEdited() ? { ...content(), version: opened.version } : undefined);
    showEdited();
    checking.checkSoon();
  }

  /** @param {number} base The version that this one replaces. */
  async function store(base) {
    const sent = content();
    /** @type {Journey} */
    const stored = await (journey
      ? call('PUT', ['journeys', journey.id], { body: { ...sent, base_version: base } })
      : call('POST', ['journeys'], { body: { ...sent, name: name.value.trim() || undefined } }));
    keepDraft(draftName, undefined);
    // What was typed while the server answered is a draft of the new version.
    if (sent.text !== text.area.value)
      keepDraft(`${visit.me.tenant.id} ${stored.id} `, { ...content(), version: stored.version });
    notify(`Saved as version ${stored.version}`);
    if (signal.aborted) return;
    history.replaceState(null, '', href(['journeys', stored.id]));
    visit.reload();
  }

  async function saveOrAsk() {
    try {
      await store(opened.version);
    } catch (error) {
      if (!journey || !hasStatus(error, 409)) throw error;
      /** @type {Journey} */
      const theirs = await get(['journeys', journey.id], signal);
      const about = h(
        'p',
        {},
        `Version ${theirs.version} was saved while you wrote. It stays in the history if you save yours.`,
      );
      ask('This journey has changed', [about, h('pre', { tabindex: 0 }, theirs.text)], 'Save mine', () =>
        store(theirs.version),
      );
    }
  }

  const title = journey?.title ?? 'New journey';
  const subject = () =>
    journey && !isEdited() ? { journey: journey.id, version: journey.version } : { source: source() };
  const run = () =>
    launch(visit, {
      title: journey && !isEdited() ? `Run ${title}` : 'Run this draft',
      subject,
      needsPlanner: checking.needsPlanner(),
    });
  const save = action(isOld ? 'Restore this version' : 'Save', told, saveOrAsk, {
    class: 'primary',
    'aria-keyshortcuts': 'Control+S',
  });
  const top = heading(title, {
    up: ['Journeys', href(['journeys'])],
    beside: unsaved,
    actions: [
      journey && link('History', href(['runs'], { journey: journey.name }), '.button'),
      ...(mayEdit ? [journey && button('Delete', () => remove(journey)), action('Run…', told, run), save] : []),
    ],
  });
  const writing = h(
    'section.card.writing',
    { 'aria-label': 'Text' },
    h('header', {}, journey ? h('h2.grow', {}, journey.name) : name, versions?.element),
    text.element,
    checking.mistakes,
    h('footer', {}, checking.status, attached.element),
  );
  const element = h(
    'main.authoring',
    {},
    h('div', {}, top, told),
    writing,
    card('Graph', checking.graph, checking.staleness),
  );

  /** @param {KeyboardEvent} event */
  function saveByKey(event) {
    if (!(event.ctrlKey || event.metaKey) || event.key !== 's' || !mayEdit || document.querySelector('dialog')) return;
    event.preventDefault();
    save.click();
  }
  addEventListener('keydown', saveByKey, { signal });
  name.addEventListener('input', checking.checkSoon);
  text.area.readOnly = !mayEdit;
  text.area.setAttribute('aria-describedby', checking.status.id);
  showEdited();
  await checking.check();
  return { title, element };
}
