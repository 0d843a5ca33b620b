window.require.config({ paths: { vs: `${location.origin}/vs` } });
await new Promise((resolve) => window.require(['vs/editor/editor.main'], () => resolve()));
const { editor, languages } = window.monaco;

const schema = { properties: { retries: { type: 'number' }, theme: { enum: ['dark', 'light'] } } };
languages.json.jsonDefaults.setDiagnosticsOptions({
  validate: true,
  schemas: [{ uri: 'urn:settings', fileMatch: ['*'], schema }],
});

const settings = editor.create(document.getElementById('editor'), { language: 'json', ariaLabel: 'Settings' });
settings.onDidChangeModelContent(() => {
  document.getElementById('model').textContent = settings.getValue().replace(/\n */g, '¶').replaceAll('"', '');
});
editor.onDidChangeMarkers(() => {
  const messages = editor.getModelMarkers({}).map(({ message }) => message);
  document.getElementById('problems').textContent = messages.join(' ') || 'No problems';
});
document.querySelector('button').onclick = () => settings.getAction('editor.action.formatDocument').run();
