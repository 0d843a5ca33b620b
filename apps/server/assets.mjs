import { readFileSync, readdirSync } from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import { HttpError } from './http.mjs';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/**
 * Loads a build into memory, and tells its pages which bugs are on.
 * @param {string} dist
 * @param {Set<string>} bugs
 * @returns {(path: string) => import('./types.js').Reply}
 */
export function loadAssets(dist, bugs) {
  const meta = `<meta name="seeded-bugs" content="${[...bugs].join(' ')}">`;
  const replies = new Map();
  for (const entry of readdirSync(dist, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    const text = readFileSync(file, 'utf8');
    const isPage = extname(file) === '.html';
    replies.set(`/${relative(dist, file).replaceAll(sep, '/')}`, {
      text: isPage ? text.replace('</head>', `${meta}</head>`) : text,
      headers: {
        'content-type': `${TYPES[extname(file)] ?? 'text/plain'}; charset=utf-8`,
        'cache-control': isPage ? 'no-cache' : 'max-age=31536000, immutable',
      },
    });
  }
  return (path) => {
    // A path with no extension belongs to the page's own router.
    const reply = replies.get(extname(path) ? path : '/index.html');
    if (!reply) throw new HttpError(404, 'No such file');
    return reply;
  };
}
