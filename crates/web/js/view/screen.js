// The screen is as large as the journey's viewport: https://drafts.csswg.org/cssom-view/#the-screen-interface
const { expose, illegal } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

const size = () => native.screenSize();

class ScreenOrientation extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get type() {
    return size()[0] > size()[1] ? 'landscape-primary' : 'portrait-primary';
  }

  get angle() {
    return 0;
  }
}
eventHandlers(ScreenOrientation, ['change']);

const orientation = Reflect.construct(EventTarget, [], ScreenOrientation);

class Screen extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get width() {
    return size()[0];
  }

  get height() {
    return size()[1];
  }

  get availWidth() {
    return size()[0];
  }

  get availHeight() {
    return size()[1];
  }

  get availLeft() {
    return 0;
  }

  get availTop() {
    return 0;
  }

  get colorDepth() {
    return 24;
  }

  get pixelDepth() {
    return 24;
  }

  get orientation() {
    return orientation;
  }
}

expose({ Screen, ScreenOrientation });
module.exports = { screen: /** @type {Screen} */ (Reflect.construct(EventTarget, [], Screen)) };
