// Nothing zooms, so this is the layout viewport: https://drafts.csswg.org/cssom-view/#the-visualviewport-interface
const { expose, illegal } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

class VisualViewport extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get offsetLeft() {
    return 0;
  }

  get offsetTop() {
    return 0;
  }

  get pageLeft() {
    return native.scrollOffset(realm.document)[0];
  }

  get pageTop() {
    return native.scrollOffset(realm.document)[1];
  }

  get width() {
    return native.viewportSize(realm.document)[0];
  }

  get height() {
    return native.viewportSize(realm.document)[1];
  }

  get scale() {
    return 1;
  }
}
eventHandlers(VisualViewport, ['resize', 'scroll', 'scrollend']);

expose({ VisualViewport });
module.exports = { visualViewport: Reflect.construct(EventTarget, [], VisualViewport) };
