// https://html.spec.whatwg.org/multipage/scripting.html#the-template-element
const { builtin, expose } = require('../core/idl.js');
const { boolean, enumerated, reflect } = require('../html/reflect.js');

class HTMLTemplateElement extends builtin('HTMLElement') {}

reflect(HTMLTemplateElement, {
  shadowRootMode: enumerated(['open', 'closed']),
  shadowRootDelegatesFocus: boolean,
  shadowRootClonable: boolean,
  shadowRootSerializable: boolean,
});
expose({ HTMLTemplateElement });
