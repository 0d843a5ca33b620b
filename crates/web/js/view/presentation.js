// The ways into fullscreen and view transitions, which load when they are first used.
const { partial, slot } = require('../core/idl.js');

const activeTransitionOf = slot('activeViewTransition');
const fullscreen = () => require('./fullscreen.js');

partial('Element', {
  requestFullscreen() {
    return fullscreen().enter(this);
  },
});

partial(['Document', 'ShadowRoot'], {
  get fullscreenElement() {
    let element = fullscreen().fullscreenElement(this.ownerDocument ?? this);
    while (element && element.getRootNode() !== this) element = element.getRootNode().host;
    return element ?? null;
  },
});

partial('Document', {
  get fullscreenEnabled() {
    return this.defaultView !== null;
  },

  get fullscreen() {
    return fullscreen().fullscreenElement(this) !== null;
  },

  exitFullscreen() {
    return fullscreen().exit(this);
  },

  get activeViewTransition() {
    return activeTransitionOf.peek(this) ?? null;
  },

  /** @param {any} [options] */
  startViewTransition(options = undefined) {
    return require('./view-transition.js').startTransition(activeTransitionOf, this, options);
  },
});
