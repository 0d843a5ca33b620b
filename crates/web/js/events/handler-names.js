// https://html.spec.whatwg.org/multipage/webappapis.html#event-handlers-on-elements,-document-objects,-and-window-objects

/** Pages look for these handlers to tell whether there is a touch screen. */
const TOUCH_EVENTS = realm.setup?.touch ? 'touchcancel touchend touchmove touchstart ' : '';

const GLOBAL_EVENTS =
  `${TOUCH_EVENTS}abort animationcancel animationend animationiteration animationstart auxclick beforeinput beforematch
  beforetoggle blur cancel canplay canplaythrough change click close command contextlost contextmenu contextrestored copy
  cuechange cut dblclick drag dragend dragenter dragleave dragover dragstart drop durationchange emptied ended error focus
  formdata fullscreenchange fullscreenerror gotpointercapture input invalid keydown keypress keyup load loadeddata
  loadedmetadata loadstart lostpointercapture mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup
  mousewheel paste pause play playing pointercancel pointerdown pointerenter pointerleave pointermove pointerout
  pointerover pointerup progress ratechange reset resize scroll scrollend search securitypolicyviolation seeked seeking
  select selectionchange selectstart slotchange stalled submit suspend timeupdate toggle transitioncancel transitionend
  transitionrun transitionstart volumechange waiting wheel`.split(/\s+/);

const WINDOW_EVENTS = `afterprint beforeprint beforeunload hashchange languagechange message messageerror offline online
  pagehide pageshow popstate rejectionhandled storage unhandledrejection unload`.split(/\s+/);

const BODY_FORWARDS = new Set([...WINDOW_EVENTS, 'blur', 'error', 'focus', 'load', 'resize', 'scroll']);

module.exports = { BODY_FORWARDS, GLOBAL_EVENTS, WINDOW_EVENTS };
