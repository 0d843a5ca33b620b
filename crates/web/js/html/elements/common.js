// The elements that nearly every page has, and that only reflect attributes.
// https://html.spec.whatwg.org/multipage/grouping-content.html
const { expose } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { boolean, integer, reflect, string } = require('../reflect.js');

class HTMLHtmlElement extends HTMLElement {}
reflect(HTMLHtmlElement, { version: string });

class HTMLHeadElement extends HTMLElement {}

class HTMLDivElement extends HTMLElement {}
reflect(HTMLDivElement, { align: string });

class HTMLSpanElement extends HTMLElement {}

class HTMLParagraphElement extends HTMLElement {}
reflect(HTMLParagraphElement, { align: string });

class HTMLHeadingElement extends HTMLElement {}
reflect(HTMLHeadingElement, { align: string });

class HTMLUListElement extends HTMLElement {}
reflect(HTMLUListElement, { compact: boolean, type: string });

class HTMLLIElement extends HTMLElement {}
reflect(HTMLLIElement, { value: integer(), type: string });

class HTMLBRElement extends HTMLElement {}
reflect(HTMLBRElement, { clear: string });

expose({
  HTMLHtmlElement,
  HTMLHeadElement,
  HTMLDivElement,
  HTMLSpanElement,
  HTMLParagraphElement,
  HTMLHeadingElement,
  HTMLUListElement,
  HTMLLIElement,
  HTMLBRElement,
});
