const MAX_BODY_BYTES = 1024 * 1024;

export class HttpError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Reads a JSON or multipart body as named fields.
 * @param {import('node:http').IncomingMessage} request
 * @returns {Promise<Record<string, unknown>>}
 */
export async function readBody(request) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) throw new HttpError(413, 'The request is larger than 1 MB');
  if (size === 0) return {};
  const type = request.headers['content-type'] ?? '';
  const body = new Response(Buffer.concat(chunks), { headers: { 'content-type': type } });
  try {
    if (!type.startsWith('multipart/')) return Object(await body.json());
    const fields = [...(await body.formData())].map(async ([name, value]) => [
      name,
      typeof value === 'string' ? value : { name: value.name, size: value.size, text: await value.text() },
    ]);
    return Object.fromEntries(await Promise.all(fields));
  } catch {
    throw new HttpError(400, 'The request body is malformed');
  }
}

/**
 * @template Data
 * @param {import('./types.js').Routes<Data>} routes
 * @param {string} line A method and a path.
 */
export function matchRoute(routes, line) {
  for (const [route, handler] of Object.entries(routes)) {
    const match = line.match(`^${route.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`);
    if (match) return { handler, params: { ...match.groups } };
  }
  throw new HttpError(404, 'No such route');
}
