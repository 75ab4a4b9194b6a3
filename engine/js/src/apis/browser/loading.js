// The end of a page's loading (HTML, "The end"), if `host.starts_loading` has the script run before it.
'use strict';
const host = require('host');
const { Event, fire } = require('event-target');

const state = { readyState: 'complete' };

function finishLoading() {
  const advance = (readyState) => {
    state.readyState = readyState;
    fire(require('dom').document, new Event('readystatechange'), true);
  };
  state.readyState = 'loading';
  host.queueTask('dom', host.describedSite('DOMContentLoaded'), () => {
    advance('interactive');
    fire(require('dom').document, new Event('DOMContentLoaded', { bubbles: true }), true);
  });
  host.queueTask('dom', host.describedSite('load'), () => {
    advance('complete');
    for (const type of ['load', 'pageshow']) fire(globalThis, new Event(type), true);
  });
}

module.exports = { state, finishLoading };
