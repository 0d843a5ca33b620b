// https://html.spec.whatwg.org/multipage/sections.html#the-body-element
const { expose } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { legacyString, reflect, string } = require('../reflect.js');

class HTMLBodyElement extends HTMLElement {}
reflect(HTMLBodyElement, {
  text: legacyString,
  link: legacyString,
  vLink: legacyString,
  aLink: legacyString,
  bgColor: legacyString,
  background: string,
});

expose({ HTMLBodyElement });
