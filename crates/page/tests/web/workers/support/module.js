import './imported.js';

try {
  self.importScripts('imported.js');
} catch (error) {
  postMessage([self.word, error.name]);
}
