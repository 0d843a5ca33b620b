// The less common elements of running text, which only reflect attributes.
// https://html.spec.whatwg.org/multipage/text-level-semantics.html
const { expose } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { boolean, integer, reflect, string, url } = require('../reflect.js');

class HTMLHRElement extends HTMLElement {}
reflect(HTMLHRElement, { align: string, color: string, noShade: boolean, size: string, width: string });

class HTMLPreElement extends HTMLElement {}
reflect(HTMLPreElement, { width: integer() });

class HTMLQuoteElement extends HTMLElement {}
reflect(HTMLQuoteElement, { cite: url });

class HTMLOListElement extends HTMLElement {}
reflect(HTMLOListElement, { reversed: boolean, start: integer(1), type: string, compact: boolean });

class HTMLMenuElement extends HTMLElement {}
reflect(HTMLMenuElement, { compact: boolean });

class HTMLDListElement extends HTMLElement {}
reflect(HTMLDListElement, { compact: boolean });

class HTMLDataElement extends HTMLElement {}
reflect(HTMLDataElement, { value: string });

class HTMLTimeElement extends HTMLElement {}
reflect(HTMLTimeElement, { dateTime: string });

class HTMLModElement extends HTMLElement {}
reflect(HTMLModElement, { cite: url, dateTime: string });

expose({
  HTMLHRElement,
  HTMLPreElement,
  HTMLQuoteElement,
  HTMLOListElement,
  HTMLMenuElement,
  HTMLDListElement,
  HTMLDataElement,
  HTMLTimeElement,
  HTMLModElement,
});
