// https://mimesniff.spec.whatwg.org/#mime-type-groups

/** @param {string} essence */
const isJavaScriptType = (essence) =>
  /^((text|application)\/(x-)?(ecma|java)script|text\/(javascript1\.[0-5]|jscript|livescript))$/.test(essence);

/** @param {string} essence */
const isJsonType = (essence) => /^(text|application)\/json$|\+json$/.test(essence);

module.exports = { isJavaScriptType, isJsonType };
