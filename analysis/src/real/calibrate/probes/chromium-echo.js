// Answers at once, and again for each message.
// Chromium copies a message out only when its data is read.
self.onmessage = ({ data }) => self.postMessage(data.length);
self.postMessage(0);
