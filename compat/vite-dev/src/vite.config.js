import react from '@vitejs/plugin-react';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Lets the page play the developer who saves a file. @type {import('vite').Plugin} */
const editor = {
  name: 'editor',
  configureServer({ ws, config }) {
    const save = (name, text) => writeFileSync(join(config.root, name), text);
    ws.on('save:banner', (text) =>
      save('banner.jsx', `export default function Banner() {\n  return <p>${text}</p>;\n}\n`),
    );
    ws.on('save:style', (display) => save('notice.css', `.notice {\n  display: ${display};\n}\n`));
  },
};

export default { plugins: [react(), editor] };
