// https://html.spec.whatwg.org/multipage/images.html#selecting-an-image-source
const { isHtml } = require('../tree.js');

const SUPPORTED_TYPE = /^image\/(a?png|p?jpe?g|gif|webp|avif|bmp|svg\+xml|x-icon|vnd\.microsoft\.icon)\s*(;|$)/i;

/** @param {string} query */
const mediaMatches = (query) => realm.global.matchMedia(query).matches;

/**
 * The width that `sizes` gives, in pixels. Lengths other than px, em and vw count as the viewport's width.
 * @param {string | null} sizes
 */
function sourceSize(sizes) {
  const viewport = realm.global.innerWidth;
  for (const entry of sizes?.split(',') ?? []) {
    const [, condition, amount, unit] = /^(.*?)\s*([\d.]+)(px|r?em|vw)\s*$/.exec(entry) ?? [];
    if (!unit || (condition.trim() && !mediaMatches(condition))) continue;
    return Number(amount) * (unit === 'px' ? 1 : unit === 'vw' ? viewport / 100 : 16);
  }
  return viewport;
}

/**
 * https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute
 * @param {DomNode} element
 */
function candidatesOf(element) {
  const srcset = element.getAttribute('srcset');
  if (!srcset) return [];
  return Array.from(srcset.matchAll(/([^\s,]\S*?)(?:,+(?=\s|$)|\s+([^,]*)|$)/g), ([, url, descriptor = '']) => {
    const amount = parseFloat(descriptor) || 1;
    const isWidth = /^\d+w/.test(descriptor);
    return { url, density: isWidth ? amount / sourceSize(element.getAttribute('sizes')) : amount, isWidth };
  });
}

/** @param {DomNode} source */
function applies(source) {
  const media = source.getAttribute('media');
  const type = source.getAttribute('type');
  return (!type || SUPPORTED_TYPE.test(type)) && (!media || mediaMatches(media));
}

/** @param {DomNode} image */
function sourceSet(image) {
  if (isHtml(image.parentNode, 'picture')) {
    for (let source = image.parentNode.firstElementChild; source !== image; source = source.nextElementSibling) {
      const candidates = isHtml(source, 'source') && applies(source) ? candidatesOf(source) : [];
      if (candidates.length > 0) return candidates;
    }
  }
  const candidates = candidatesOf(image);
  const src = image.getAttribute('src');
  if (src && !candidates.some(({ density, isWidth }) => isWidth || density === 1)) {
    candidates.push({ url: src, density: 1, isWidth: false });
  }
  return candidates;
}

/**
 * The smallest candidate that is sharp on a screen with one device pixel to a CSS pixel.
 * @param {DomNode} image
 * @returns {{ url: string, density: number } | undefined}
 */
function selectSource(image) {
  const candidates = sourceSet(image).sort((a, b) => a.density - b.density);
  return candidates.find(({ density }) => density >= 1) ?? candidates.at(-1);
}

module.exports = { selectSource };
