// https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element
const { behavior } = require('../../core/behavior.js');
const { expose, globals } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { currentImage, isComplete, updateImage, whenDecoded } = require('../images/request.js');
const { legacyFactory } = require('../legacy-factory.js');
const { parseInteger } = require('../microsyntax.js');
const {
  boolean,
  converted,
  crossOrigin,
  enumerated,
  fetchPriority,
  legacyString,
  referrerPolicy,
  reflect,
  string,
  unsigned,
  url,
} = require('../reflect.js');
const { isHtml } = require('../tree.js');

class HTMLImageElement extends HTMLElement {
  get naturalWidth() {
    return currentImage(this).width;
  }

  get naturalHeight() {
    return currentImage(this).height;
  }

  get currentSrc() {
    return currentImage(this).url;
  }

  get complete() {
    return isComplete(this);
  }

  get x() {
    return Math.round(this.getBoundingClientRect().left + realm.global.scrollX);
  }

  get y() {
    return Math.round(this.getBoundingClientRect().top + realm.global.scrollY);
  }

  decode() {
    return whenDecoded(this);
  }
}

/**
 * The size on the page; when not shown, the attribute or the image's own.
 * @param {'width' | 'height'} dimension
 */
const renderedSize = (dimension) =>
  converted(
    (text, image) => {
      if (image.isConnected && native.isRendered(image)) {
        return dimension === 'width' ? image.clientWidth : image.clientHeight;
      }
      return Math.max(parseInteger(text) ?? currentImage(image)[dimension], 0);
    },
    (value) => `${Math.max(value | 0, 0)}`,
  );

reflect(HTMLImageElement, {
  alt: string,
  src: url,
  srcset: string,
  sizes: string,
  crossOrigin,
  useMap: string,
  isMap: boolean,
  width: renderedSize('width'),
  height: renderedSize('height'),
  referrerPolicy,
  decoding: enumerated(['sync', 'async', 'auto'], 'auto'),
  fetchPriority,
  loading: enumerated(['lazy', 'eager'], 'auto'),
  name: string,
  lowsrc: url,
  align: string,
  hspace: unsigned(),
  vspace: unsigned(),
  longDesc: url,
  border: legacyString,
});

const Image = legacyFactory('Image', HTMLImageElement, (width, height) => {
  const image = realm.document.createElement('img');
  if (width !== undefined) image.setAttribute('width', width >>> 0);
  if (height !== undefined) image.setAttribute('height', height >>> 0);
  return image;
});

behavior('img', {
  /** @param {DomNode} image */
  connected(image) {
    // One that came from a template could not load while it was there.
    if (isHtml(image.parentNode, 'picture') || !currentImage(image).requested) updateImage(image);
  },

  /** @type {AttributeChanged} */
  attributeChanged(image, name, old, value) {
    if (name === 'src' || name === 'srcset' || (name === 'sizes' && old !== value)) updateImage(image);
  },
});

expose({ HTMLImageElement });
globals({ Image });
module.exports = { HTMLImageElement, Image };
