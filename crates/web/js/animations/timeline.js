// https://drafts.csswg.org/web-animations-1/#the-documenttimeline-interface
const { expose, illegal, slot } = require('../core/idl.js');

/** @type {Slot<number>} When, on the process's clock, the timeline was at zero. */
const origin = slot('AnimationTimeline');

class AnimationTimeline {
  constructor() {
    if (new.target === AnimationTimeline) illegal();
  }

  get currentTime() {
    return Math.max(0, native.animationTime() - origin(this));
  }
}

class DocumentTimeline extends AnimationTimeline {
  /** @param {{ originTime?: number }} [options] */
  constructor(options = undefined) {
    super();
    origin.set(this, (realm.timeOrigin ?? 0) + +(options?.originTime ?? 0));
  }
}

expose({ AnimationTimeline, DocumentTimeline });
module.exports = { defaultTimeline: new DocumentTimeline(), originOf: origin };
