import { join } from 'node:path';
import { defineConfig } from 'vite';

const input = ['index', 'notes', 'payment', 'bank'].map((page) => join(import.meta.dirname, `${page}.html`));

export default defineConfig({ build: { rolldownOptions: { input } } });
