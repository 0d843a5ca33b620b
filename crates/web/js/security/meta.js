// https://html.spec.whatwg.org/multipage/semantics.html#attr-meta-http-equiv-content-security-policy
const { behavior } = require('../core/behavior.js');

behavior('meta', {
  connected(meta) {
    const declares = meta.getAttribute('http-equiv')?.toLowerCase() === 'content-security-policy';
    if (declares && meta.parentNode === realm.document.head)
      require('./csp.js').enforce(meta.getAttribute('content') ?? '');
  },
});
