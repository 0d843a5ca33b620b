// Which of the engine's globals are `[Exposed=Worker]`.
const FOLDERS =
  /^(cache|crypto|encoding|fetch|file|indexeddb|intl|messaging|scheduling|streams|url|wasm|websocket|xhr)\//;
const FILES =
  /^(core\/dom-exception|events\/abort|window\/(console|performance|timers)|workers\/(worker|scope(-location|-navigator)?))\.js$/;

const ALSO = new Set(
  `CanvasGradient CanvasPattern CloseEvent CustomEvent DOMMatrix DOMMatrixReadOnly DOMPoint DOMPointReadOnly DOMQuad DOMRect
  DOMRectReadOnly ErrorEvent Event EventTarget ImageBitmap ImageData Lock LockManager MessageEvent NavigatorUAData
  NetworkInformation Notification OffscreenCanvas OffscreenCanvasRenderingContext2D Path2D PermissionStatus Permissions
  ProgressEvent PromiseRejectionEvent StorageManager TextMetrics createImageBitmap`.split(/\s+/),
);
const EXCEPT = new Set(['PerformanceNavigationTiming', 'cancelIdleCallback', 'requestIdleCallback', 'webkitURL']);

/**
 * @param {string} name
 * @param {string} path The file that defines it.
 */
const isExposedToWorkers = (name, path) =>
  ALSO.has(name) || ((FOLDERS.test(path) || FILES.test(path)) && !EXCEPT.has(name));

module.exports = { isExposedToWorkers };
