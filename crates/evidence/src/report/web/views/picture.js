// The page at a step, with the step's target outlined.
import { button, fill, h, nothing } from '../dom.js';

/** @import { Run } from '../run.js' */
/** @import { Frame, View } from '../types.js' */

/** @type {(run: Run, frame: Frame, description: string) => HTMLElement} */
function framed(run, frame, description) {
  const [width, height] = run.data.run.viewport;
  const image = h('img', { src: run.addressOfPicture(frame.picture), alt: description });
  const screen = h('div.screen', {}, image);
  screen.style.setProperty('--ratio', `${width / height || 16 / 9}`);
  if (frame.target && width && height) {
    const { target } = frame;
    const outline = h('span.target', { role: 'img', 'aria-label': 'The target' });
    const [left, wide] = [target.x, target.width].map((length) => `${(100 * length) / width}%`);
    const [top, tall] = [target.y, target.height].map((length) => `${(100 * length) / height}%`);
    Object.assign(outline.style, { left, top, width: wide, height: tall });
    screen.append(outline);
  }
  return screen;
}

/**
 * @param {Run} run
 * @param {Frame['moment']} [preferred] Without it, a step that fell short shows its end, and any other its action.
 * @returns {View}
 */
export function pictureView(run, preferred) {
  const [address, stage] = [h('span.address.grow'), h('div.stage')];
  let current = -1;
  const switches = /** @type {const} */ (['action', 'end']).map((moment) => ({
    moment,
    element: button(moment === 'action' ? 'Before' : 'After', () => draw(current, (preferred = moment))),
  }));

  /** @type {(index: number, moment: Frame['moment']) => void} */
  function draw(index, moment) {
    current = index;
    const step = run.steps[index];
    const frame = run.frameOf(index, moment) ?? run.frameOf(index, 'end');
    const isBefore = frame?.moment === 'action';
    for (const { moment, element } of switches) {
      element.toggleAttribute('disabled', !run.frameOf(index, moment));
      element.setAttribute('aria-pressed', `${frame?.moment === moment}`);
    }
    fill(address, step && run.stateAt(isBefore ? step.before : step.after).url);
    const missing = step
      ? 'This step has no picture. `surefoot picture` paints any step from the tape.'
      : 'No such step.';
    const description = `The page ${isBefore ? 'before' : 'after'} step ${step?.label}`;
    fill(stage, frame ? framed(run, frame, description) : nothing(missing));
  }

  const moments = h(
    'span.switch',
    { role: 'group', 'aria-label': 'Moment' },
    switches.map(({ element }) => element),
  );
  const enlarge = button('Enlarge', () => {
    enlarge.textContent = element.classList.toggle('enlarged') ? 'Close' : 'Enlarge';
  });
  const element = h(
    'section.picture.card',
    { 'aria-label': 'Picture' },
    h('header', {}, address, moments, enlarge),
    stage,
  );
  element.addEventListener('keydown', ({ key }) => key === 'Escape' && element.matches('.enlarged') && enlarge.click());
  return {
    element,
    show: ({ step }) => draw(step, preferred ?? (run.steps[step]?.receipt?.accepted ? 'action' : 'end')),
  };
}
