// https://html.spec.whatwg.org/multipage/dom.html#elements-in-the-dom
const { builtin } = require('../core/idl.js');

/** The middle of each interface's name, and the elements that have it. */
const ELEMENTS = {
  '': `abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption figure footer
    header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp search section
    small strike strong sub summary sup tt u var wbr`,
  Anchor: 'a',
  BR: 'br',
  DataList: 'datalist',
  Directory: 'dir',
  DList: 'dl',
  FieldSet: 'fieldset',
  FrameSet: 'frameset',
  Heading: 'h1 h2 h3 h4 h5 h6',
  HR: 'hr',
  IFrame: 'iframe',
  Image: 'img',
  LI: 'li',
  Mod: 'ins del',
  OList: 'ol',
  OptGroup: 'optgroup',
  Paragraph: 'p',
  Pre: 'pre listing xmp',
  Quote: 'blockquote q',
  TableCaption: 'caption',
  TableCell: 'td th',
  TableCol: 'col colgroup',
  TableRow: 'tr',
  TableSection: 'thead tbody tfoot',
  TextArea: 'textarea',
  UList: 'ul',
};

/** Elements whose interface is their name with a capital. */
const REGULAR = `area audio base body button canvas data details dialog div embed font form frame head html input label
  legend link map marquee menu meta meter object option output param picture progress script select slot source span
  style table template time title track video`;

/** @type {Map<string, string>} */
const stems = new Map();
for (const [stem, names] of Object.entries(ELEMENTS)) for (const name of names.split(/\s+/)) stems.set(name, stem);
for (const name of REGULAR.split(/\s+/)) stems.set(name, name[0].toUpperCase() + name.slice(1));

/**
 * The class of an element in the HTML namespace.
 * @param {string} localName
 */
function interfaceFor(localName) {
  const stem = stems.get(localName) ?? (/^[a-z].*-/.test(localName) ? '' : 'Unknown');
  return builtin(`HTML${stem}Element`);
}

module.exports = { interfaceFor };
