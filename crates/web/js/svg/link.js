// https://svgwg.org/svg2-draft/linking.html#AElement
const { behavior } = require('../core/behavior.js');

/** @param {DomNode} link */
const hrefOf = (link) => link.getAttribute('href') ?? link.getAttributeNS('http://www.w3.org/1999/xlink', 'href');

behavior('svg:a', {
  activates: (link) => hrefOf(link) !== null,
  activate(link) {
    const url = require('../url/parse.js').resolveIn(hrefOf(link) ?? '');
    const target = require('../html/link-target.js').linkTarget(link, link.getAttribute('target'));
    if (url) require('../browsing/navigate.js').followLink(link, { url, ...target });
  },
});
