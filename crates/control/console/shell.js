// The bar and the stage. It opens the page that the address names, and handles the keys.
import { currentAddress, href } from './address.js';
import { get, hasStatus, poll } from './api.js';
import { remember } from './key.js';
import { forgetDrafts } from './parts/drafts.js';
import { openDialog } from './parts/form.js';
import { spoken } from './parts/format.js';
import { link, sheet } from './parts/layout.js';
import { failure, loading, notices } from './parts/states.js';
import { button, facts, fill, h } from './report/web/dom.js';
import { switchTheme } from './report/web/theme.js';
import { RUN_KEYS } from './report/web/views/player.js';
import { SECTIONS, missingPage, routeOf } from './routes.js';

/** @import { Me, Page, Role, Visit } from './types.js' */

export const THEME = 'surefoot.theme';
/** Each includes those before it. @type {Role[]} */
const ROLES = ['viewer', 'runner', 'approver', 'admin'];
const STATUS_MS = 5000;
const OUTAGE = 'The server is not answering, so this page may be out of date.';

/** @type {[string, string][]} */
const KEYS = [['Ctrl+S', 'Save the journey'], ...RUN_KEYS, ['t', 'Dark or light'], ['?', 'These shortcuts']];

const showKeys = () => openDialog('Shortcuts', (close) => [facts(KEYS), h('div.actions', {}, button('Close', close))]);
const changeTheme = () => remember(THEME, 'localStorage', switchTheme());

/** How many approvals wait, and a warning while the server does not answer, since pages then keep what they have. @param {AbortSignal} signal */
function watchStatus(signal) {
  const [waiting, outage] = [h('span.waiting'), h('p.outage', { role: 'status' })];
  async function look() {
    const status = await get(['status'], signal).catch(() => null);
    if (status) fill(waiting, status.approvals > 0 && [` ${status.approvals}`, h('span.unseen', {}, ' waiting')]);
    if (outage.hasChildNodes() === Boolean(status)) fill(outage, !status && OUTAGE);
  }
  look();
  poll(STATUS_MS, signal, look);
  addEventListener('approvals', look, { signal });
  return { waiting, outage };
}

/** @type {(me: Me, session: AbortSignal, signOut: () => void) => void} */
export function showShell(me, session, signOut) {
  const stage = h('div.page');
  const { waiting, outage } = watchStatus(session);
  const links = SECTIONS.map(({ name }) => link(spoken(name), href([name])));
  links[SECTIONS.findIndex(({ name }) => name === 'approvals')].append(waiting);
  let stay = new AbortController();
  /** @type {{ path: string, page: Page } | undefined} */
  let shown;

  function focusPage() {
    const title = stage.querySelector('h1') ?? stage;
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
  }

  async function open() {
    const { path, query } = currentAddress();
    const route = routeOf(path);
    stay.abort();
    const { signal } = (stay = new AbortController());
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    links.forEach((each, index) =>
      each.setAttribute('aria-current', SECTIONS[index].name === route.name ? 'page' : 'false'),
    );
    // A choice that reopens its own page keeps the focus, so that the arrow keys can go on.
    const choice = shown?.path === href(path) && stage.querySelector('select:focus')?.getAttribute('aria-label');
    shown = undefined;
    fill(stage, loading());
    const may = (/** @type {Role} */ role) => ROLES.indexOf(me.key.role) >= ROLES.indexOf(role);
    /** @type {Visit} */
    const visit = { id: route.id, query, me, signal, may, reload: () => signal.aborted || open() };
    /** @type {Page} */
    const page = await route.open(visit).catch((error) => {
      if (hasStatus(error, 404)) return missingPage(visit);
      return { title: 'Error', element: sheet(failure('This page could not be loaded', error, open)) };
    });
    if (signal.aborted) return;
    shown = { path: href(path), page };
    document.title = `${page.title} · Surefoot`;
    fill(stage, page.element).scrollTop = 0;
    page.follow?.(query);
    focusPage();
    [...stage.querySelectorAll('select')].find((each) => each.getAttribute('aria-label') === choice)?.focus();
  }

  function followAddress() {
    const { path, query } = currentAddress();
    if (shown?.path !== href(path) || !shown.page.follow?.(query)) open();
  }

  /** @param {KeyboardEvent} event */
  function pressKey({ key, target, ctrlKey, metaKey, altKey }) {
    const isTyping = target instanceof Element && target.matches('input:not([type=range]), select, textarea');
    if (ctrlKey || metaKey || altKey || isTyping || document.querySelector('dialog')) return;
    if (key === 't') changeTheme();
    else if (key === '?') showKeys();
    else shown?.page.press?.(key);
  }

  const leave = () => {
    forgetDrafts();
    signOut();
  };
  const bar = h(
    'header.bar',
    {},
    button('Skip to the page', focusPage, { class: 'skip' }),
    h('strong', {}, h('img', { src: 'console/icon.svg', alt: '', width: 20, height: 20 }), 'Surefoot'),
    h('nav', { 'aria-label': 'Sections' }, links),
    h('span.who.grow.muted', {}, `${me.tenant.name} · ${me.key.role}`),
    h(
      'div.tools',
      {},
      button('Shortcuts', showKeys, { class: 'shortcuts' }),
      button('Theme', changeTheme),
      button('Sign out', leave),
    ),
  );
  fill(document.body, h('div', {}, bar, outage), stage, notices);
  addEventListener('hashchange', followAddress, { signal: session });
  addEventListener('keydown', pressKey, { signal: session });
  session.addEventListener('abort', () => stay.abort());
  open();
}
