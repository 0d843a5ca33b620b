// https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface
const { partial, replaceable } = require('../core/idl.js');
const { scrollMethods } = require('./scroll-methods.js');

const scrollX = () => native.scrollOffset(realm.document)[0];
const scrollY = () => native.scrollOffset(realm.document)[1];
const zero = () => 0;

partial(
  'Window',
  scrollMethods(() => realm.document),
);

partial('Window', replaceable(realm.setup.mobile ? { orientation: zero } : {}));

partial(
  'Window',
  replaceable({
    innerWidth: () => native.viewportSize(realm.document)[0],
    innerHeight: () => native.viewportSize(realm.document)[1],
    outerWidth: () => require('./screen.js').screen.width,
    outerHeight: () => require('./screen.js').screen.height,
    scrollX,
    scrollY,
    pageXOffset: scrollX,
    pageYOffset: scrollY,
    screenX: zero,
    screenY: zero,
    screenLeft: zero,
    screenTop: zero,
    devicePixelRatio: () => 1,
    screen: () => require('./screen.js').screen,
    visualViewport: () => require('./visual-viewport.js').visualViewport,
  }),
);
