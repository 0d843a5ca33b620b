import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['apps/', 'target/'] },
  js.configs.recommended,
  { rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
  {
    // A page can overwrite any web global, so the engine's own files may use none.
    files: ['crates/web/js/**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: { native: 'readonly', realm: 'readonly', agent: 'readonly' } },
  },
  { files: ['crates/*/tests/**/*.js'], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
