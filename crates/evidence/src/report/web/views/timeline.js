// The scrubber, with a bar for each step that is as high as the step was long.
import { button, duration, h } from '../dom.js';
import { toneOf } from '../run.js';

/** @import { Run } from '../run.js' */
/** @import { Navigation, View } from '../types.js' */

/** In a longer run, neighbouring steps share a bar. */
const MOST_BARS = 160;
const PLAYING_STEP_MS = 700;

/** @type {(run: Run, navigation: Navigation) => View} */
export function timelineView(run, navigation) {
  const { steps } = run;
  const count = Math.min(steps.length, MOST_BARS);
  const barOf = (/** @type {number} */ step) => Math.floor((step * count) / steps.length);
  const groups = [...Map.groupBy(steps, (_, index) => barOf(index)).values()];
  const lengths = groups.map((group) => group.reduce((most, step) => Math.max(most, step.receipt?.wall_ms ?? 0), 1));
  const longest = Math.max(...lengths);
  const bars = groups.map((group, index) => {
    const bar = h('span', { 'data-tone': group.map(toneOf).find((tone) => tone !== 'pass') ?? 'pass' });
    bar.style.height = `${25 + 75 * Math.sqrt(lengths[index] / longest)}%`;
    return bar;
  });

  const slider = /** @type {HTMLInputElement} */ (
    h('input', { type: 'range', min: 0, max: Math.max(0, steps.length - 1), 'aria-label': 'Timeline' })
  );
  const moveTo = (/** @type {number} */ step) => navigation.go({ step: run.keys[step], event: '' });
  slider.addEventListener('input', () => moveTo(slider.valueAsNumber));

  let timer = 0;
  const setPlaying = (/** @type {boolean} */ isPlaying) => {
    clearInterval(timer);
    timer = isPlaying ? setInterval(advance, PLAYING_STEP_MS) : 0;
    play.textContent = isPlaying ? 'Pause' : 'Play';
  };
  const isAtEnd = () => slider.valueAsNumber >= steps.length - 1;
  const advance = () => (isAtEnd() || !slider.isConnected ? setPlaying(false) : moveTo(slider.valueAsNumber + 1));
  const play = button(
    'Play',
    () => {
      if (!timer && isAtEnd()) moveTo(0);
      setPlaying(!timer);
    },
    { 'aria-keyshortcuts': 'p' },
  );

  const position = h('span.position.muted');
  const track = h('div.track', {}, h('div.bars', { 'aria-hidden': true }, bars), slider);
  track.style.setProperty('--bars', `${count}`);
  return {
    element: h('div.timeline', {}, play, track, position),
    show({ step }) {
      if (step < 0) return;
      slider.value = `${step}`;
      slider.setAttribute('aria-valuetext', `Step ${steps[step].label}: ${steps[step].text}`);
      bars.forEach((bar, index) => bar.classList.toggle('current', index === barOf(step)));
      position.textContent = `${step + 1} of ${steps.length} · ${duration(steps[step].ended_ms)}`;
    },
  };
}
