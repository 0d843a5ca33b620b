self.importScripts('imported.js');
try {
  self.importScripts('missing.js');
} catch (error) {
  fetch('imported.js').then(({ status }) => postMessage([self.word, error.name, status]));
}
