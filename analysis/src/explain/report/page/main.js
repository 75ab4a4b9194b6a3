/* global document, matchMedia */
import { byId } from "./dom.js";
import { startPlayer } from "./player.js";
import { Timeline } from "./timeline.js";

/**
 * Times are in ms.
 * @typedef {object} Run
 * @property {number} end
 * @property {number} detailUntil every task up to this time is in `tasks`
 * @property {number} slice the time that each figure of a lane's load covers
 * @property {?number} worst the id of the task that waited longest
 * @property {string[]} source
 * @property {string[]} strings
 * @property {string[]} colours
 * @property {string[]} textColours legible on each of `colours`
 * @property {import("./paint.js").Lane[]} lanes
 * @property {import("./why.js").Task[]} tasks in the order in which they started
 * @property {string[]} queueNames
 * @property {import("./player.js").Step[]} steps
 */

/** @type {Run} */
const run = JSON.parse(byId("data").textContent);
const timeline = new Timeline(run);
startPlayer(run);

for (const link of document.querySelectorAll("a[data-task]")) {
  link.addEventListener("click", () => timeline.reveal(Number(link.dataset.task)));
}

byId("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  timeline.repaint();
};
