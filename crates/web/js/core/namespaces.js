// https://infra.spec.whatwg.org/#namespaces
const HTML = 'http://www.w3.org/1999/xhtml';
const MATHML = 'http://www.w3.org/1998/Math/MathML';
const SVG = 'http://www.w3.org/2000/svg';

module.exports = { HTML, MATHML, SVG };
