/**
 * Where a link or form opens, and whether the new page may reach this one.
 * https://html.spec.whatwg.org/multipage/links.html#get-an-element's-noopener
 * @param {DomNode} element
 * @param {string | null} ownTarget
 */
function linkTarget(element, ownTarget) {
  const target = ownTarget || element.ownerDocument.querySelector('base[target]')?.getAttribute('target') || '';
  const rel = (element.getAttribute('rel') ?? '').toLowerCase().split(/\s+/);
  const noopener =
    rel.includes('noopener') ||
    rel.includes('noreferrer') ||
    (target.toLowerCase() === '_blank' && !rel.includes('opener'));
  return { target, noopener };
}

module.exports = { linkTarget };
