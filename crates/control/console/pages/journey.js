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

/** @import { Journey, Opener } from '../types.js' */

const STARTER = `# Open the home page

1. Go to "/"
2. Expect to see "Welcome"
`;
/** What mistakes call a journey that has no name yet. */
const UNNAMED = 'journey.md';

/** @typedef {{ version: number, created: string }} Version */

/** @type {(journey: Journey, versions: Version[]) => HTMLElement} */
function versionChoice({ id, version }, versions) {
  /** @type {[string, string][]} */
  const options = versions.map((each) => [
    `${each.version}`,
    `Version ${each.version}, ${ago(each.created).textContent}`,
  ]);
  const element = select(options, `${version}`, { 'aria-label': 'Version' });
  element.addEventListener('change', () => location.assign(href(['journeys', id], { version: element.value })));
  return element;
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

/** Shows what somebody else has saved meanwhile. @type {(id: string, saveOver: (version: number) => Promise<void>) => Promise<void>} */
async function askToOverwrite(id, saveOver) {
  /** @type {Journey} */
  const { version, text } = await get(['journeys', id]);
  const about = h('p', {}, `Version ${version} was saved while you wrote. It stays in the history if you save yours.`);
  ask('This journey has changed', [about, h('pre', { tabindex: 0 }, text)], 'Save mine', () => saveOver(version));
}

/** @type {Opener} */
export async function journeyPage(visit) {
  const { signal, query } = visit;
  /** @type {Journey | undefined} */
  let journey = visit.id === 'new' ? undefined : await get(['journeys', visit.id], signal, { version: query.version });
  /** The newest first. @type {(id: string) => Promise<Version[]>} */
  const versionsOf = async (id) => (await get(['journeys', id, 'versions'], signal, { limit: 200 })).items;
  let versions = journey ? await versionsOf(journey.id) : [];
  const isOld = () => journey?.version !== versions[0]?.version;
  const draftName = () => `${visit.me.tenant.id} ${journey?.id} ${isOld() ? journey?.version : ''}`;
  let saved = { text: (journey?.text ?? STARTER).replace(/\r\n?/g, '\n'), files: journey?.files ?? {} };
  const opened = draftOf(draftName()) ?? { ...saved, version: versions[0]?.version };
  let base = opened.version;

  const [mayEdit, told, unsaved, top, naming] = [
    visit.may('runner'),
    complaint(),
    h('span.unsaved'),
    h('div'),
    h('header'),
  ];
  const name = input({ 'aria-label': 'File name', placeholder: 'File name (from the title)' });
  const text = editor('Journey text', opened.text, edited);
  const attached = attachments(opened.files, mayEdit, told, edited);
  const content = () => ({ text: text.area.value, files: attached.files() });
  const source = () => ({ name: journey?.name ?? (name.value.trim() || UNNAMED), ...content() });
  const checking = checker(source, text, signal);
  const isEdited = () => text.area.value !== saved.text || attached.files() !== saved.files;
  const title = () => journey?.title ?? 'New journey';

  function discard() {
    keepDraft(draftName(), undefined);
    visit.reload();
  }

  function noteDraft() {
    keepDraft(draftName(), isEdited() ? { ...content(), version: base } : undefined);
    if (isEdited() === unsaved.hasChildNodes()) return;
    fill(
      unsaved,
      isEdited() && [h('span.tag', { 'data-tone': 'inconclusive' }, 'Unsaved'), button('Discard', discard)],
    );
  }

  function edited() {
    noteDraft();
    checking.checkSoon();
  }

  /** The editor stays, with its caret and its undo history. @param {number} replaced */
  async function store(replaced) {
    const sent = content();
    /** @type {Journey} */
    const stored = await (journey
      ? call('PUT', ['journeys', journey.id], { body: { ...sent, base_version: replaced } })
      : call('POST', ['journeys'], { body: { ...sent, name: name.value.trim() || undefined } }));
    const all = await versionsOf(stored.id).catch(() => versions);
    keepDraft(draftName(), undefined);
    [journey, saved, base] = [stored, sent, stored.version];
    versions = [{ version: base, created: stored.updated }, ...all.filter(({ version }) => version < base)];
    noteDraft();
    notify(`Saved as version ${base}`);
    if (signal.aborted) return;
    history.replaceState(null, '', href(['journeys', stored.id]));
    document.title = `${title()} · Surefoot`;
    drawFrame();
    if (document.activeElement === document.body) save.focus();
  }

  const saveOrAsk = () =>
    store(base).catch((error) =>
      journey && hasStatus(error, 409) ? askToOverwrite(journey.id, store) : Promise.reject(error),
    );
  const save = action('Save', told, saveOrAsk, { class: 'primary', 'aria-keyshortcuts': 'Control+S' });

  function run() {
    const stored = isEdited() ? undefined : journey;
    const subject = () => (stored ? { journey: stored.id, version: stored.version } : { source: source() });
    return launch(visit, {
      title: stored ? `Run ${title()}` : 'Run this draft',
      subject,
      needsPlanner: checking.needsPlanner(),
    });
  }

  function drawFrame() {
    const stored = journey;
    const past = stored && link('History', href(['runs'], { journey: stored.name }), '.button');
    const changes = mayEdit ? [stored && button('Delete', () => remove(stored)), action('Run…', told, run), save] : [];
    fill(save, isOld() ? 'Restore this version' : 'Save');
    fill(
      top,
      heading(title(), { up: ['Journeys', href(['journeys'])], beside: unsaved, actions: [past, ...changes] }),
      told,
    );
    fill(naming, stored ? [h('h2.grow', {}, stored.name), versionChoice(stored, versions)] : name);
  }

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
  drawFrame();
  noteDraft();
  await checking.check();
  const footer = h('footer', {}, checking.status, attached.element);
  const writing = h('section.card.writing', { 'aria-label': 'Text' }, naming, text.element, checking.mistakes, footer);
  return {
    title: title(),
    element: h('main.authoring', {}, top, writing, card('Graph', checking.graph, checking.staleness)),
  };
}
