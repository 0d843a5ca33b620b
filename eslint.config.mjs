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
  {
    files: ['crates/evidence/src/report/web/**/*.js', 'crates/control/console/**/*.js'],
    languageOptions: { globals: globals.browser },
  },
  { files: ['crates/*/tests/**/*.js'], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  {
    files: ['compat/*/src/**/*.{js,jsx}'],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
    // Without a React plug-in, ESLint does not see that a tag uses a component.
    rules: { 'no-unused-vars': ['error', { varsIgnorePattern: '^[A-Z]' }] },
  },
  {
    // Pieces of an exported Playwright test.
    files: ['crates/journey/src/playwright/helpers.js'],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser, createHmac: 'readonly', expect: 'readonly', test: 'readonly' },
    },
    rules: { 'no-unused-vars': 'off' },
  },
  {
    // One function, which the lab evaluates in a page.
    files: ['crates/lab/js/*.js'],
    languageOptions: { globals: globals.browser },
    rules: { 'no-unused-vars': ['error', { varsIgnorePattern: '^collect$' }] },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
