// A machine with no camera, microphone or screen to share: https://w3c.github.io/mediacapture-main/#mediadevices
const { domError, expose, illegal } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

class MediaDevices extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  /** @returns {Promise<never[]>} */
  async enumerateDevices() {
    return [];
  }

  getSupportedConstraints() {
    return {};
  }

  /** @param {{ audio?: any, video?: any }} [wanted] */
  async getUserMedia(wanted = undefined) {
    if (!wanted?.audio && !wanted?.video) throw new TypeError('At least one of audio and video must be requested');
    throw domError('NotFoundError', 'Requested device not found');
  }

  async getDisplayMedia() {
    throw domError('NotAllowedError', 'Permission denied');
  }
}

eventHandlers(MediaDevices, ['devicechange']);
expose({ MediaDevices });

module.exports = { mediaDevices: Object.create(MediaDevices.prototype) };
