// https://w3c.github.io/aria/#ARIAMixin
const { partial } = require('../core/idl.js');

const TEXT = `Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText ColSpan
  Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine
  MultiSelectable Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex
  RowIndexText RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText`;
const RELATIONS = 'Controls DescribedBy Details ErrorMessage FlowTo LabelledBy Owns';

const { element, elements, named, nullableString, reflect } = require('./reflect.js');

/** @type {Record<string, import('./reflect.js').Kind>} */
const ARIA_PROPERTIES = { role: nullableString, ariaActiveDescendantElement: named('aria-activedescendant', element) };
for (const name of TEXT.split(/\s+/)) {
  ARIA_PROPERTIES[`aria${name}`] = named(`aria-${name.toLowerCase()}`, nullableString);
}
for (const name of RELATIONS.split(' ')) {
  ARIA_PROPERTIES[`aria${name}Elements`] = named(`aria-${name.toLowerCase()}`, elements);
}

const members = {};
reflect({ prototype: members }, ARIA_PROPERTIES);

partial('Element', members);
module.exports = { ARIA_PROPERTIES };
