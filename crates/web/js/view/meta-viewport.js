// How wide a phone lays out a page: https://drafts.csswg.org/css-viewport/#viewport-meta
const { behavior } = require('../core/behavior.js');

/** For a page that was not made for phones. */
const DESKTOP_WIDTH = 980;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @param {string} content What the page declares. */
function fitViewport(content) {
  const [screenWidth, screenHeight] = native.screenSize();
  // As in Chromium, a semicolon parts nothing.
  const pairs = content.toLowerCase().matchAll(/([^\s=,]+)\s*=\s*([^\s=,]+)/g);
  const declared = new Map([...pairs].map(([, key, value]) => [key, value]));
  const given = declared.get('width') === 'device-width' ? screenWidth : parseFloat(declared.get('width')) || 0;
  const scale = parseFloat(declared.get('initial-scale'));
  const scaled = scale > 0 ? screenWidth / clamp(scale, 0.25, 5) : 0;
  const width = Math.floor(clamp(Math.max(given, scaled) || DESKTOP_WIDTH, 64, 10_000));
  native.setViewportSize(realm.document, width, Math.floor((width * screenHeight) / screenWidth));
}

/** @param {DomNode} meta */
function heed(meta) {
  const applies = realm.setup.mobile && !realm.navigable.parent && meta.getRootNode() === realm.document;
  if (applies && meta.getAttribute('name')?.toLowerCase() === 'viewport')
    fitViewport(meta.getAttribute('content') ?? '');
}

behavior('meta', { connected: heed, attribute: heed });

module.exports = { fitViewport };
