// https://html.spec.whatwg.org/multipage/webappapis.html#atob
const { domError, globals } = require('../core/idl.js');

/** @param {string} data */
function atob(data) {
  if (arguments.length === 0) throw missingArgument('atob');
  return native.atob(`${data}`) ?? invalid('atob', 'The string to be decoded is not correctly encoded.');
}

/** @param {string} data */
function btoa(data) {
  if (arguments.length === 0) throw missingArgument('btoa');
  return (
    native.btoa(`${data}`) ??
    invalid('btoa', 'The string to be encoded contains characters outside of the Latin1 range.')
  );
}

/** @param {string} name */
function missingArgument(name) {
  return new TypeError(`Failed to execute '${name}' on 'Window': 1 argument required, but only 0 present.`);
}

/**
 * @param {string} name
 * @param {string} reason
 * @returns {never}
 */
function invalid(name, reason) {
  throw domError('InvalidCharacterError', `Failed to execute '${name}' on 'Window': ${reason}`);
}

globals({ atob, btoa });
module.exports = { atob, btoa };
