// One run: its verdict, timeline, steps and picture, and a tab for each other view.
import { button, fill, h } from '../dom.js';
import { particularsView, verdictBanner } from './about.js';
import { graphView } from './graph.js';
import { inspectorView } from './inspector.js';
import { eventsOfTab, logView } from './log.js';
import { pictureView } from './picture.js';
import { stateView } from './state.js';
import { stepsView } from './steps.js';
import { timelineView } from './timeline.js';

/** @import { Run } from '../run.js' */
/** @import { Navigation, View } from '../types.js' */

/** @type {{ id: string, title: string, make(run: Run, navigation: Navigation, id: string, title: string): View }[]} */
export const TABS = [
  { id: 'step', title: 'Step', make: inspectorView },
  { id: 'state', title: 'State', make: stateView },
  { id: 'changes', title: 'Changes', make: logView },
  { id: 'network', title: 'Network', make: logView },
  { id: 'console', title: 'Console', make: logView },
  { id: 'checks', title: 'Checks', make: logView },
  { id: 'graph', title: 'Graph', make: graphView },
  { id: 'run', title: 'Run', make: particularsView },
];

/** @type {(run: Run, navigation: Navigation) => View} */
export function debuggerView(run, navigation) {
  const buttons = TABS.map(({ id, title }) => {
    const tab = button(title, () => navigation.go({ tab: id }), { role: 'tab', id: `tab-${id}` });
    const count = id === 'console' ? eventsOfTab(run, id).length : 0;
    if (count > 0) tab.append(h('span.count', {}, `${count}`));
    return tab;
  });
  const tabs = h('div.tabs', { role: 'tablist', 'aria-label': 'Views' }, buttons);
  let current = 0;
  tabs.addEventListener('keydown', (event) => {
    const move = event.key === 'ArrowRight' ? 1 : event.key === 'ArrowLeft' ? TABS.length - 1 : 0;
    if (!move) return;
    event.preventDefault();
    navigation.go({ tab: TABS[(current + move) % TABS.length].id });
    buttons[current].focus();
  });

  const panel = h('div.panel', { role: 'tabpanel' });
  const fixed = [timelineView(run, navigation), stepsView(run, navigation), pictureView(run)];
  /** @type {View | undefined} */
  let view;
  const parts = fixed.map(({ element }) => element);
  return {
    element: h('main.debugger', {}, verdictBanner(run, navigation), parts, h('div.views.card', {}, tabs, panel)),
    show(selection) {
      const asked = TABS.findIndex(({ id }) => id === selection.tab);
      if (!view || current !== Math.max(0, asked)) {
        current = Math.max(0, asked);
        const { id, title, make } = TABS[current];
        fill(panel, (view = make(run, navigation, id, title)).element);
        panel.setAttribute('aria-labelledby', `tab-${id}`);
      }
      buttons.forEach((tab, index) => {
        tab.setAttribute('aria-selected', `${index === current}`);
        tab.tabIndex = index === current ? 0 : -1;
      });
      for (const part of [...fixed, view]) part.show(selection);
    },
  };
}
