// https://html.spec.whatwg.org/multipage/webappapis.html#secure-context
const TRUSTED = /^(https:|about:|data:|blob:|http:\/\/(127\.[\d.]+|\[::1\]|([\w.-]+\.)?localhost)[:/])/;

/** @returns {boolean} A worker is as secure as the realm that started it. */
const isSecure = () =>
  realm.secure ?? realm.navigable.lineage().every((/** @type {any} */ frame) => TRUSTED.test(frame.url));

module.exports = { isSecure };
