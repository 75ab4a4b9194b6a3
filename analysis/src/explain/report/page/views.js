/* global document */
import { startPlayer } from "./player.js";
import { listRequests } from "./requests.js";
import { Timeline } from "./timeline.js";

/**
 * Times are in ms.
 * @typedef {object} Run
 * @property {number} end
 * @property {boolean} finished whether the script ended the run, and so no task was cut short
 * @property {[number, number][]} detail every task within these stretches is in `tasks`
 * @property {[number, number][]} hidden when the page was hidden
 * @property {string} sameRun the arguments that give this run to another command
 * @property {import("./requests.js").Request[]} requests the slowest, in order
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

/**
 * Brings the sections of report.html to life.
 * @param {Run} run
 * @param {AbortSignal} [gone] tells that they have left the page
 * @returns {Timeline}
 */
export function startViews(run, gone) {
  const timeline = new Timeline(run, gone);
  listRequests(run, timeline);
  startPlayer(run, gone);
  for (const link of document.querySelectorAll("a[data-task]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      timeline.reveal(Number(link.dataset.task));
      timeline.enter();
    });
  }
  return timeline;
}
