// A machine with a delay and an invoked promise.
import { assign, createActor, createMachine, fromPromise, toPromise } from 'xstate';
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
const machine = createMachine({
  initial: 'idle', context: { n: 0 },
  states: {
    idle: { after: { 30: 'loading' } },
    loading: { invoke: { src: fromPromise(() => sleep(30, 5)), onDone: { target: 'done', actions: assign({ n: ({ event }) => event.output }) } } },
    done: { type: 'final' },
  },
});
const actor = createActor(machine);
actor.subscribe((state) => console.log(state.value, state.context));
await toPromise(actor.start());
