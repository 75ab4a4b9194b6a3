// Appended to a report, uses it as a reader would and writes what it saw into the page for the test to read.
/* global clearInterval, setInterval, document, getComputedStyle, KeyboardEvent, MouseEvent, ResizeObserver, setTimeout */

const byId = (id) => document.getElementById(id);
const canvas = byId("lanes");
const press = (element, key) => element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const painted = () => new Promise((resolve) => setTimeout(resolve, 100));
const marked = (pane) => byId(pane).querySelector("[aria-current]")?.textContent;
const seen = {};

// An idle page's virtual time runs out at once, perhaps before the first real frame. Work makes it last.
const brake = setInterval(() => Float64Array.from({ length: 50000 }, Math.random).sort(), 4);
await new Promise((resolve) => new ResizeObserver(resolve).observe(canvas));
await painted();
clearInterval(brake);
seen.first = byId("why").innerText;
seen.firstLine = marked("why-source");
const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
seen.timerPixels = pixels.filter((pixel) => pixel === 0xffb27200).length;

seen.windows = ["0", "+", "ArrowLeft", "0"].map((key) => {
  press(canvas, key);
  return byId("window").textContent;
});
press(canvas, "c");
seen.cause = byId("why").innerText;

const box = canvas.getBoundingClientRect();
canvas.dispatchEvent(new MouseEvent("click", { clientX: box.left + box.width / 2, clientY: box.top + 50 }));
seen.clicked = byId("why").innerText;
seen.clickedLine = marked("why-source");

seen.steps = Array.from({ length: 12 }, () => {
  press(byId("step"), "ArrowRight");
  return [byId("step-event").innerText, byId("queues").innerText, byId("printed").textContent, marked("step-source")].join("|");
});

seen.backgrounds = [0, 1].map(() => {
  byId("theme").click();
  return getComputedStyle(document.body).backgroundColor;
});
seen.injected = document.querySelectorAll("img").length;
seen.thinned = byId("thinned")?.textContent;

document.documentElement.replaceChildren(JSON.stringify(seen).replaceAll("<", "\\u003c").replaceAll(">", "\\u003e"));
