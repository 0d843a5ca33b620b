// The tesseract program reads the text in a PNG image, which Surefoot has painted for the purpose.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const project = mkdtempSync(join(tmpdir(), 'surefoot-ocr-'));
/** @type {Record<string, string>} */
const pages = {
  '/text': '<p style="font: 20px sans-serif; width: 260px; padding: 12px">Invoice 4071 is overdue</p>',
  '/image': '<img alt="Stamp" src="/stamp.png"><img alt="Blank" src="/stamp.png" style="filter: brightness(0)">',
};
const server = createServer(({ url = '' }, response) => {
  const isImage = url === '/stamp.png';
  response.setHeader('content-type', isImage ? 'image/png' : 'text/html');
  response.end(isImage ? readFileSync(join(project, 'stamp.png')) : pages[url]);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

/** @type {(path: string, step: string, ...flags: string[]) => Promise<any>} */
function run(path, step, ...flags) {
  writeFileSync(join(project, 'j.md'), `- Go to "${path}"\n- ${step}\n`);
  const args = ['run', 'j.md', '--json', '--base-url', `http://127.0.0.1:${port}`, ...flags];
  const env = { ...process.env, SUREFOOT_KEY: 'a key that only this check ever uses' };
  const surefoot = resolve(process.env.SUREFOOT);
  return new Promise((done) => execFile(surefoot, args, { cwd: project, env }, (_, out) => done(JSON.parse(out))));
}

try {
  await run('/text', 'Expect the element `p` to match the picture "stamp.png"', '--update-pictures');
  for (const [step, verdict] of [
    ['Expect the "Stamp" image to show the text "Invoice 4071"', 'pass'],
    ['Expect the "Stamp" image to show the text "Invoice 4072"', 'fail'],
    ['Expect the "Stamp" image not to show the text "paid"', 'pass'],
    ['Expect the "Blank" image not to show the text "paid"', 'inconclusive'],
  ]) {
    const report = await run('/image', step);
    assert.deepEqual([report.verdict, report.vision?.[0].method], [verdict, 'ocr'], `${step}: ${report.reason}`);
    console.log(`ok   ${verdict}: ${step}`);
  }
} finally {
  server.close();
  rmSync(project, { recursive: true, force: true });
}
