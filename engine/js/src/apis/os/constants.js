// The numbers of Linux's signals and of its common errors.
'use strict';

const SIGNALS = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN
  TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`;
/** Runs of names, by the number of the first. */
const ERRORS = {
  1: `PERM NOENT SRCH INTR IO NXIO 2BIG NOEXEC BADF CHILD AGAIN NOMEM ACCES FAULT NOTBLK BUSY EXIST XDEV NODEV NOTDIR
    ISDIR INVAL NFILE MFILE NOTTY TXTBSY FBIG NOSPC SPIPE ROFS MLINK PIPE DOM RANGE DEADLK NAMETOOLONG NOLCK NOSYS
    NOTEMPTY LOOP`,
  88: 'NOTSOCK DESTADDRREQ MSGSIZE PROTOTYPE NOPROTOOPT PROTONOSUPPORT SOCKTNOSUPPORT NOTSUP',
  97: `AFNOSUPPORT ADDRINUSE ADDRNOTAVAIL NETDOWN NETUNREACH NETRESET CONNABORTED CONNRESET NOBUFS ISCONN NOTCONN
    SHUTDOWN TOOMANYREFS TIMEDOUT CONNREFUSED HOSTDOWN HOSTUNREACH ALREADY INPROGRESS STALE`,
  125: 'CANCELED',
};

/** @param {string} prefix @param {number} first @param {string} names @returns {[string, number][]} */
const numbered = (prefix, first, names) => names.split(/\s+/).map((name, nth) => [prefix + name, first + nth]);

module.exports = {
  signals: { __proto__: null, ...Object.fromEntries(numbered('SIG', 1, SIGNALS)), SIGIOT: 6, SIGPOLL: 29 },
  errno: Object.fromEntries(Object.entries(ERRORS).flatMap(([first, names]) => numbered('E', Number(first), names))),
};
