// https://html.spec.whatwg.org/multipage/webappapis.html#globaleventhandlers
const { partial } = require('../core/idl.js');
const { GLOBAL_EVENTS, WINDOW_EVENTS } = require('./handler-names.js');
const { handlerMembers } = require('./handlers.js');

partial(['Window', 'Document', 'HTMLElement', 'SVGElement', 'MathMLElement'], handlerMembers(GLOBAL_EVENTS));
partial(['Window', 'HTMLBodyElement', 'HTMLFrameSetElement'], handlerMembers(WINDOW_EVENTS));
partial('Document', handlerMembers(['readystatechange', 'visibilitychange']));
