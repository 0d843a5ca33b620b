// https://html.spec.whatwg.org/multipage/tables.html
const { domError, expose } = require('../../core/idl.js');
const { sameCollection, sameObject } = require('../collections.js');
const { HTMLElement } = require('../html-element.js');
const { clamp, parseInteger } = require('../microsyntax.js');
const { boolean, converted, enumerated, legacyString, named, reflect, string, unsigned } = require('../reflect.js');
const { HTML } = require('../../core/namespaces.js');
const { childrenNamed, firstChildNamed, isHtml } = require('../tree.js');

const SECTIONS = ['thead', 'tbody', 'tfoot'];

class HTMLTableElement extends HTMLElement {
  get caption() {
    return firstChildNamed(this, 'caption');
  }

  set caption(value) {
    replacePart(this, 'caption', value);
  }

  get tHead() {
    return firstChildNamed(this, 'thead');
  }

  set tHead(value) {
    replacePart(this, 'thead', value);
  }

  get tFoot() {
    return firstChildNamed(this, 'tfoot');
  }

  set tFoot(value) {
    replacePart(this, 'tfoot', value);
  }

  get tBodies() {
    return sameCollection(this, 'tBodies', () => childrenNamed(this, 'tbody'));
  }

  get rows() {
    return rowsOf(this);
  }

  createCaption() {
    return ensurePart(this, 'caption');
  }

  deleteCaption() {
    replacePart(this, 'caption', null);
  }

  createTHead() {
    return ensurePart(this, 'thead');
  }

  deleteTHead() {
    replacePart(this, 'thead', null);
  }

  createTFoot() {
    return ensurePart(this, 'tfoot');
  }

  deleteTFoot() {
    replacePart(this, 'tfoot', null);
  }

  createTBody() {
    return this.insertBefore(create(this, 'tbody'), childrenNamed(this, 'tbody').at(-1)?.nextSibling ?? null);
  }

  insertRow(index = -1) {
    const rows = rowsOf(this);
    const next = memberAt(rows, index, rows.length);
    const parent =
      (next ?? rows[rows.length - 1])?.parentNode ??
      childrenNamed(this, 'tbody').at(-1) ??
      this.appendChild(create(this, 'tbody'));
    return parent.insertBefore(create(this, 'tr'), next);
  }

  /** @param {number} index */
  deleteRow(index) {
    deleteMember(rowsOf(this), index);
  }
}

class HTMLTableSectionElement extends HTMLElement {
  get rows() {
    return rowsOf(this);
  }

  insertRow(index = -1) {
    return insertMember(this, index, 'tr', () => rowsOf(this));
  }

  /** @param {number} index */
  deleteRow(index) {
    deleteMember(rowsOf(this), index);
  }
}

class HTMLTableRowElement extends HTMLElement {
  get rowIndex() {
    const parent = this.parentNode;
    const table = SECTIONS.includes(parent?.localName) ? parent.parentNode : parent;
    return isHtml(table, 'table') ? native.rowIndex(table, this) : -1;
  }

  get sectionRowIndex() {
    const parent = this.parentNode;
    return isHtml(parent, 'table') || SECTIONS.includes(parent?.localName) ? native.rowIndex(parent, this) : -1;
  }

  get cells() {
    return sameCollection(this, 'cells', () => childrenNamed(this, 'td', 'th'));
  }

  insertCell(index = -1) {
    return insertMember(this, index, 'td', () => childrenNamed(this, 'td', 'th'));
  }

  /** @param {number} index */
  deleteCell(index) {
    deleteMember(childrenNamed(this, 'td', 'th'), index);
  }
}

class HTMLTableCellElement extends HTMLElement {
  get cellIndex() {
    return isHtml(this.parentNode, 'tr') ? childrenNamed(this.parentNode, 'td', 'th').indexOf(this) : -1;
  }
}

class HTMLTableColElement extends HTMLElement {}

class HTMLTableCaptionElement extends HTMLElement {}

/**
 * @param {DomNode} near
 * @param {string} localName
 */
const create = (near, localName) => near.ownerDocument.createElementNS(HTML, localName);

/**
 * @param {DomNode} owner A table or one of its sections.
 * @returns {ArrayLike<DomNode>}
 */
const rowsOf = (owner) => sameObject(owner, 'rows', () => require('../../dom/collections.js').rowCollection(owner));

/**
 * Replaces the table's caption, head or foot.
 * @param {DomNode} table
 * @param {string} localName
 * @param {DomNode | null} part
 */
function replacePart(table, localName, part) {
  if (part && !isHtml(part, localName)) throw domError('HierarchyRequestError', `Not a ${localName} element.`);
  firstChildNamed(table, localName)?.remove();
  if (!part) return;
  let next = localName === 'caption' ? table.firstChild : localName === 'thead' ? table.firstElementChild : null;
  while (isHtml(next, 'caption') || (localName === 'thead' && isHtml(next, 'colgroup'))) next = next.nextElementSibling;
  table.insertBefore(part, next);
}

/**
 * @param {DomNode} table
 * @param {string} localName
 */
function ensurePart(table, localName) {
  if (!firstChildNamed(table, localName)) replacePart(table, localName, create(table, localName));
  return firstChildNamed(table, localName);
}

/**
 * @param {ArrayLike<DomNode>} members
 * @param {number} index
 * @param {number} greatest
 */
function memberAt(members, index, greatest) {
  const position = index | 0;
  if (position < -1 || position > greatest) {
    throw domError('IndexSizeError', `The provided index (${position}) is outside the range [-1, ${greatest}].`);
  }
  return members[position] ?? null;
}

/**
 * @param {DomNode} parent
 * @param {number} index
 * @param {string} localName
 * @param {() => ArrayLike<DomNode>} list
 */
function insertMember(parent, index, localName, list) {
  const members = index === -1 ? [] : list();
  return parent.insertBefore(create(parent, localName), memberAt(members, index, members.length));
}

/**
 * @param {ArrayLike<DomNode>} members
 * @param {number} index
 */
function deleteMember(members, index) {
  (memberAt(members, index, members.length - 1) ?? members[members.length - 1])?.remove();
}

const span = converted(
  (text) => clamp(parseInteger(text) ?? 1, 1, 1000),
  (value) => `${value >>> 0}`,
);
const ALIGNMENT = { align: string, ch: named('char', string), chOff: named('charoff', string), vAlign: string };

reflect(HTMLTableElement, {
  align: string,
  border: string,
  frame: string,
  rules: string,
  summary: string,
  width: string,
  bgColor: legacyString,
  cellPadding: legacyString,
  cellSpacing: legacyString,
});
reflect(HTMLTableSectionElement, ALIGNMENT);
reflect(HTMLTableRowElement, { ...ALIGNMENT, bgColor: legacyString });
reflect(HTMLTableCellElement, {
  ...ALIGNMENT,
  colSpan: span,
  rowSpan: unsigned(1, 0, 65534),
  headers: string,
  scope: enumerated(['row', 'col', 'rowgroup', 'colgroup']),
  abbr: string,
  axis: string,
  height: string,
  width: string,
  noWrap: boolean,
  bgColor: legacyString,
});
reflect(HTMLTableColElement, { ...ALIGNMENT, span, width: string });
reflect(HTMLTableCaptionElement, { align: string });

expose({
  HTMLTableElement,
  HTMLTableSectionElement,
  HTMLTableRowElement,
  HTMLTableCellElement,
  HTMLTableColElement,
  HTMLTableCaptionElement,
});
