// One run, and the questions that views ask of it.

/** @import { Frame, Listing, RunData, RunEvent, State, StateNode, Step } from './types.js' */

export class Run {
  /** @type {Map<string, number>} */
  #stepsByKey = new Map();
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  /** @type {Map<number, RunEvent>} */
  #responses = new Map();
  /** @type {{ event: number, state: State }} */
  #latest = { event: -1, state: { url: '', title: '', nodes: [] } };

  /**
   * @param {Listing} listing
   * @param {RunData} data
   * @param {(picture: number) => string} addressOfPicture
   */
  constructor(listing, data, addressOfPicture) {
    this.listing = listing;
    this.data = data;
    this.steps = data.steps;
    this.events = data.events;
    this.addressOfPicture = addressOfPicture;
    /** @type {Map<string, number>} */
    const repeats = new Map();
    /** What names each step in an address: its label, and which time it is if it ran before. */
    this.keys = data.steps.map(({ label }, index) => {
      const repeat = repeats.get(label) ?? 0;
      repeats.set(label, repeat + 1);
      this.#stepsByKey.set(keyOf(label, repeat), index);
      return keyOf(label, repeat);
    });
    for (const frame of data.frames) this.#frames.set(`${frame.moment} ${keyOf(frame.step, frame.repeat)}`, frame);
    for (const event of data.events) if (event.kind === 'response') this.#responses.set(event.cause ?? -1, event);
  }

  /** @param {string | undefined} key */
  stepWithKey = (key) => this.#stepsByKey.get(key ?? '') ?? -1;

  /** The step that fell short, or else the first. */
  get openingStep() {
    const { step } = this.data.explanation;
    const failed = this.steps.findLastIndex(({ label, receipt }) => label === step && !receipt?.accepted);
    return failed >= 0 ? failed : Math.min(0, this.steps.length - 1);
  }

  /**
   * The innermost step that was under way.
   * @param {number} event
   */
  stepAt(event) {
    const around = this.steps.findLastIndex(({ begin, end }) => begin <= event && event <= end);
    return around >= 0 ? around : this.steps.findLastIndex(({ begin }) => begin <= event);
  }

  /** @param {Step} step */
  eventsIn = (step) => this.events.slice(step.begin, step.end + 1);

  /** @param {RunEvent} request */
  responseTo = (request) => this.#responses.get(request.id);

  /** @param {RunEvent} request */
  exchangeOf = (request) => this.data.network.find((entry) => entry._event === request.id);

  /** @type {(step: number, moment: Frame['moment']) => Frame | undefined} */
  frameOf = (step, moment) => this.#frames.get(`${moment} ${this.keys[step]}`);

  /**
   * What led to an event, the first cause first.
   * @param {RunEvent} event
   */
  causesOf(event) {
    const causes = [];
    for (let last = event; last.cause !== undefined && last.cause < last.id;) {
      causes.push((last = this.events[last.cause]));
    }
    return causes.reverse();
  }

  /**
   * The page as it was last seen at the time of an event.
   * @param {number | null} id
   */
  stateAt(id) {
    const end = id ?? -1;
    let { event, state } = this.#latest;
    if (event > end) [event, state] = [-1, { url: '', title: '', nodes: [] }];
    for (const change of this.events.slice(event + 1, end + 1)) {
      if (change.kind === 'state')
        state = { url: change.url, title: change.title, nodes: changed(state, change.nodes) };
    }
    this.#latest = { event: end, state };
    return state;
  }
}

/** @type {(label: string, repeat: number) => string} */
const keyOf = (label, repeat) => (repeat ? `${label}~${repeat}` : label);

/**
 * A piece is a new node, or a stretch of the old ones. Each of those is kept once at the most.
 * @param {State} state
 * @param {(StateNode | [number, number])[]} pieces
 */
function changed(state, pieces) {
  const nodes = [];
  let left = state.nodes.length;
  for (const piece of pieces) {
    const kept = Array.isArray(piece) ? state.nodes.slice(piece[0], piece[0] + Math.min(piece[1], left)) : [piece];
    if (Array.isArray(piece)) left -= kept.length;
    for (const node of kept) nodes.push(node);
  }
  return nodes;
}

/** @param {Step} step */
export function toneOf({ receipt }) {
  if (!receipt) return 'killed';
  if (!receipt.accepted) return 'fail';
  return receipt.reason ? 'skipped' : 'pass';
}
