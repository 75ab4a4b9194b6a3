// Signals that a process sends to itself. A listener runs when the loop next polls, and keeps nothing alive.
'use strict';
const host = require('host');
const { coded, unmodelled, wrongType } = require('errors');
const { signals } = require('os/constants');

/** Without a listener these do nothing. Node itself ignores the last two. */
const HARMLESS = ['SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH', 'SIGPIPE', 'SIGXFSZ'];
/** These would stop the process, or start its inspector. */
const SUSPENDING = ['SIGSTOP', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU', 'SIGUSR1'];
/** A shell reports death by a signal as this plus its number. */
const KILLED = 128;

/** @param {string} type what a listener is being added for */
function checkListener(type) {
  if (type !== 'SIGKILL' && type !== 'SIGSTOP') return;
  throw Object.assign(new Error('uv_signal_start EINVAL'), { errno: -22, code: 'EINVAL', syscall: 'uv_signal_start' });
}

/** Ends the process at once, with no `exit` event. @param {string} name @returns {never} */
function die(name) {
  delete host.hooks.exit;
  host.setExitCode(KILLED + signals[name]);
  host.exitProcess();
}

/** @param {NodeJS.Process} process @param {number} pid @param {string | number} [signal] @returns {true} */
function kill(process, pid, signal = 'SIGTERM') {
  if (pid != (pid | 0)) throw wrongType('pid', 'of type number', pid);
  const number = typeof signal === 'number' ? signal : signals[signal];
  const names = Object.keys(signals).filter((name) => signals[name] === number);
  if (!names.length && number !== 0) throw coded(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  if (Number(pid) !== process.pid || host.thread) unmodelled('`process.kill` of another process, or from a worker');
  const heard = names.filter((name) => process.listenerCount(name));
  for (const name of heard)
    host.raiseSignal(host.site(process.listeners(name)[0]), () => process.emit(name, name, number));
  if (heard.length || !number || HARMLESS.includes(names[0])) return true;
  return SUSPENDING.includes(names[0]) ? unmodelled(`\`${names[0]}\` without a listener`) : die(names[0]);
}

module.exports = { kill, die, checkListener };
