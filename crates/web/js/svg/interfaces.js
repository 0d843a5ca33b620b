// Which interface an SVG element has.
const { builtin } = require('../core/idl.js');

const TAGS = new Set(
  `svg a defs foreignObject g image switch use circle ellipse line path polygon polyline rect textPath text tspan
  clipPath desc filter marker mask metadata mpath pattern script stop style symbol title view linearGradient
  radialGradient animate animateMotion animateTransform set feBlend feColorMatrix feComponentTransfer
  feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood
  feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight
  feTile feTurbulence feFuncA feFuncB feFuncG feFuncR`.split(/\s+/),
);

/** @type {Record<string, string>} Other interfaces are named for their tag, with a capital. */
const IRREGULAR = { svg: 'SVG', tspan: 'TSpan', mpath: 'MPath' };

/** @param {string} localName */
function interfaceFor(localName) {
  if (!TAGS.has(localName)) return builtin('SVGElement');
  return builtin(`SVG${IRREGULAR[localName] ?? localName.replace(/^(fe|.)/, (start) => start.toUpperCase())}Element`);
}

module.exports = { interfaceFor };
