// https://w3c.github.io/beacon/
const { partial } = require('../core/idl.js');

const MAX_BEACON_BYTES = 65536;

partial('Navigator', {
  /**
   * @param {string} url
   * @param {unknown} [data]
   */
  sendBeacon(url, data = null) {
    const address = require('../url/parse.js').resolveIn(`${url}`);
    if (!address?.startsWith('http')) {
      throw new TypeError("Failed to execute 'sendBeacon' on 'Navigator': Beacons are only supported over HTTP(S).");
    }
    const content = data === null ? null : require('./extract.js').extractBytes(data);
    if (content && content.bytes.length > MAX_BEACON_BYTES) return false;
    const type = content?.type;
    const mode = !type || require('./header-list.js').isSafelisted('content-type', type) ? 'no-cors' : 'cors';
    const headers = type ? [['content-type', type]] : [];
    const request = {
      url: address,
      method: 'POST',
      headers,
      body: content?.bytes,
      mode,
      credentials: 'include',
    };
    require('../core/loader.js').load({ ...request, destination: 'beacon', keepalive: true }, {});
    return true;
  },
});
