// `EventEmitterAsyncResource`: an emitter whose listeners run with the stores that it was made with.
'use strict';
const { api: { AsyncResource } } = require('async_hooks');
const { EventEmitter } = require('events/emitter');

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {string | {name?: string}} [options] a name, or the options of an emitter and of a resource */
  constructor(options) {
    super(options);
    const name = typeof options === 'string' ? options : options?.name;
    this.#resource = new AsyncResource(
      name ?? (new.target === EventEmitterAsyncResource ? undefined : new.target.name),
    );
    this.#resource.eventEmitter = this;
  }

  get asyncResource() { return this.#resource; }
  get asyncId() { return this.#resource.asyncId(); }
  get triggerAsyncId() { return this.#resource.triggerAsyncId(); }
  emit(...event) { return this.#resource.runInAsyncScope(super.emit, this, ...event); }
  emitDestroy() { this.#resource.emitDestroy(); }
}

module.exports = { EventEmitterAsyncResource };
