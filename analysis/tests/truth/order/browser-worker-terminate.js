// Terminating a worker drops the messages that it has already sent; one that closes itself finishes its task first.
// hosts: chromium
// until: 900
const spawn = (source) => new Worker(URL.createObjectURL(new Blob([source])));
const ended = spawn('postMessage(1); postMessage(2); postMessage(3);');
ended.onmessage = ({ data }) => {
  console.log('ended', data);
  sim.work(30);
  ended.terminate();
  const closing = spawn(`setTimeout(() => postMessage('timer'), 0); postMessage('before'); close(); postMessage('after');`);
  closing.onmessage = ({ data }) => console.log('closing', data);
};
