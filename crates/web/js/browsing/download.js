// https://html.spec.whatwg.org/multipage/links.html#downloading-resources
const { contentTypeOf, header, loadWhole, succeeded } = require('../core/loader.js');
const { percentDecode } = require('../url/parse.js');

const SHOWN =
  /^$|^text\/(?!csv|tab-separated|calendar|v?card|x-v|rtf)|^(image|audio|video)\/|[/+](json|xml)$|javascript$/;
/** @type {Record<string, string>} */
const EXTENSIONS = {
  'text/csv': 'csv',
  'text/plain': 'txt',
  'application/json': 'json',
  'application/pdf': 'pdf',
  'application/zip': 'zip',
  'image/png': 'png',
};

/** @param {import('../core/loader.js').Head} response */
function isDownload(response) {
  if (!succeeded(response)) return false;
  return (
    /^\s*attachment/i.test(header(response, 'content-disposition') ?? '') ||
    !SHOWN.test(contentTypeOf(response).essence)
  );
}

/**
 * @param {import('../core/loader.js').WholeResponse} response
 * @param {string} suggested The link's `download` attribute.
 */
function saveDownload(response, suggested) {
  const disposition = header(response, 'content-disposition') ?? '';
  const extended = /filename\*\s*=\s*[\w-]*'[\w-]*'([^;]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /filename\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/i.exec(disposition) ?? [];
  const fromServer = percentDecode(extended ?? quoted?.replace(/\\(.)/g, '$1') ?? bare ?? '').trim();
  const fromUrl = response.url.startsWith('http')
    ? percentDecode(native.urlParts(response.url).pathname.split('/').at(-1))
    : '';
  const name = (fromServer || suggested || fromUrl || 'download').replace(/[\\/:*?"<>|]/g, '_');
  const extension = !name.includes('.') && !fromServer && EXTENSIONS[contentTypeOf(response).essence];
  native.emitDownload(extension ? `${name}.${extension}` : name, response.url.slice(0, 2048), response.body);
}

/**
 * Runs in the agent realm, so that it outlasts the page that asked.
 * @param {Realm} source
 * @param {string} url
 * @param {string} suggested
 */
function download(source, url, suggested) {
  const request = {
    url,
    destination: 'download',
    person: source.profile.id,
    origin: source.origin,
    referrer: source.document.URL,
    topUrl: source.navigable.tab.top.url,
  };
  loadWhole(request, (response) => succeeded(response) && saveDownload(response, suggested));
}

module.exports = { download, isDownload, saveDownload };
