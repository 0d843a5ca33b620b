// https://html.spec.whatwg.org/multipage/workers.html#the-workernavigator-object
const { expose, illegal } = require('../core/idl.js');

class WorkerNavigator {
  constructor() {
    illegal();
  }
}

expose({ WorkerNavigator });

module.exports = { navigator: Object.create(WorkerNavigator.prototype) };
