import { remember } from "../../explain/report/page/address.js";
import { byId, make, withCode } from "../../explain/report/page/dom.js";
import { offerThemes } from "../../explain/report/page/theme.js";
import { call } from "./api.js";
import { Controls } from "./controls.js";
import { Editor } from "./editor.js";
import { copyCommand, tell } from "./figures.js";
import { OpenFile } from "./file.js";
import { showGallery } from "./gallery.js";
import { Results } from "./results.js";
import { Runner } from "./runner.js";
import { store, stored } from "./storage.js";
import { SweepPanel } from "./sweep.js";

const EDIT_QUIET_MS = 300;
const FOLLOW_EVERY_MS = 400;
const ERROR_FINDINGS = ["uncaught-error", "unhandled-rejection", "not-modelled"];

const start = await call("/start");
/** Another start of the server has another token, and its command line then counts. */
const SESSION = `session ${location.search}`;
/**
 * @type {{scenario: string, choices: Record<string, import("./controls.js").Choice>,
 *   pinned: ?{id: number, name: string}}}
 */
const session = stored(SESSION) ?? {
  scenario: start.experiment.scenario,
  choices: { [start.experiment.scenario]: { host: start.experiment.host, values: start.experiment.values } },
  pinned: null,
};
/** @type {OpenFile} */
let file;
/** The stamps of the scenario's file and of its imports, as last seen. @type {Record<string, ?string>} */
let stamps = {};

const choice = () => (session.choices[session.scenario] ??= { host: null, values: {} });
const shortName = () => session.scenario.replace(/^.*[/\\]/, "").replace(/(.)\..*$/, "$1");
const experiment = () => ({ scenario: session.scenario, text: file.isScript ? editor.text : null, ...choice(), pinned: session.pinned?.id });

const editor = new Editor(() => {
  file.edited();
  changed(EDIT_QUIET_MS);
});
const results = new Results();
const sweep = new SweepPanel({ experiment, isSaved: (text) => file.has(text), name: shortName });
const controls = new Controls({ choice, changed, sweep: (control) => sweep.open(control) });
const runner = new Runner(() => {
  const asked = experiment();
  const follow = (imports) => (stamps = { ...stamps, ...imports, ...ownStamp() });
  const handlers = {
    controls: (offer) => {
      controls.show(offer);
      byId("about").textContent = byId("about").title = offer.about;
    },
    imports: follow,
    views: (shown) => showRun(shown, asked),
    failure: ({ failure, imports }) => {
      follow(imports);
      showProblems([failure]);
      byId("shown").classList.add("stale");
    },
  };
  return { experiment: asked, handlers };
});

/** @returns {Record<string, ?string>} */
function ownStamp() {
  return Object.hasOwn(stamps, file.opened.file) ? { [file.opened.file]: stamps[file.opened.file] } : {};
}

/** @param {number} [quietMs] */
function changed(quietMs) {
  store(SESSION, session);
  sweep.check();
  runner.request(quietMs);
}

/**
 * @param {import("./results.js").Shown} shown
 * @param {ReturnType<experiment>} asked
 */
function showRun(shown, asked) {
  showProblems(shown.failures, shown.findings);
  results.show(shown, shortName());
  controls.update(shown.params);
  controls.link(document.querySelectorAll("#forecast td"));
  byId("shown").classList.remove("stale");
  const name = [shortName(), ...shown.conditions].join(", ");
  Object.assign(byId("pin"), { disabled: false, onclick: () => pin({ id: shown.id, name }) });
  Object.assign(byId("copy"), { disabled: false, onclick: () => copyCommand(shown.command, file.has(asked.text)) });
  byId("reproduce").append(make("p", { id: "unsaved", className: "notice" }, "This command runs the saved text, which is not what ran here."));
  byId("unsaved").hidden = file.has(asked.text);
  if (session.pinned && session.pinned.id === asked.pinned && !shown.isOverlaid) {
    tell("The server no longer has the pinned run.");
    pin(null);
  }
}

/**
 * @param {import("./results.js").Failure[]} failures
 * @param {(import("./results.js").Failure & {kind: string})[]} [findings]
 */
function showProblems(failures, findings = []) {
  const errors = [...failures, ...findings.filter(({ kind }) => ERROR_FINDINGS.includes(kind))];
  const isHere = (problem) => file.isScript && problem.file === file.opened.file && problem.line;
  const mark = (problem) => {
    const isError = errors.includes(problem);
    return { line: problem.line, isError, words: isError ? problem.message : problem.kind.replaceAll("-", " ") };
  };
  editor.mark([...errors, ...findings].filter(isHere).map(mark));

  const [first] = errors;
  const words = () => {
    const link = make("button", { type: "button", className: "link", onclick: () => editor.goTo(first.line) }, `Line ${first.line}`);
    const place = isHere(first) ? link : [first.file, first.line].filter(Boolean).join(":");
    return [place, place && ": ", ...withCode(first.message)];
  };
  const box = first && byId(isHere(first) ? "problem" : "failure");
  for (const id of ["problem", "failure"]) byId(id).hidden = byId(id) !== box;
  box?.replaceChildren(...words());
}

/** @param {?{id: number, name: string}} pinned */
function pin(pinned) {
  session.pinned = pinned;
  store(SESSION, session);
  byId("pinned").hidden = !pinned;
  byId("pinned-name").textContent = pinned?.name ?? "";
}

/** @param {string} argument */
async function openScenario(argument) {
  const opened = await call("/open", argument);
  // A script is read once more at the first look, in case it has changed since.
  const stamp = opened.text === null ? await call("/stamps", [opened.file]) : { [opened.file]: "" };
  runner.cancel();
  sweep.close();
  results.clear();
  if (file) remember({ from: undefined, to: undefined, task: undefined, request: undefined });
  [session.scenario, stamps] = [argument, opened.isBuiltIn ? {} : stamp];
  file = new OpenFile(argument, opened, editor, start.place);
  showProblems([]);
  controls.show({ hosts: [], parameters: [], settings: [], otherSettings: [] });
  for (const id of ["editor", "controls", "results"]) byId(id).scrollTop = 0;
  byId("pin").disabled = byId("copy").disabled = true;
  byId("about").textContent = "";
  byId("scenario-name").textContent = argument;
  byId("parameters-title").textContent = file.isScript ? "Parameters" : "What if";
  document.title = `${shortName()} · loopsim`;
  changed();
}

/** Runs again if the file or an import was changed elsewhere. */
async function followFiles() {
  const [followed, before] = [file, stamps];
  const now = await call("/stamps", Object.keys(before));
  const moved = Object.keys(before).filter((name) => now[name] !== before[name]);
  const [opened, version] = [moved.includes(file.opened.file), file.opened.version];
  const text = opened && (await call("/open", file.argument));
  // Meanwhile another scenario may have been opened, or this one saved or run.
  if (file !== followed || stamps !== before || file.opened.version !== version) return;
  stamps = now;
  if ((text && file.follow(text)) || moved.some((name) => name !== file.opened.file)) changed();
}

async function save() {
  if (!file.isScript) return;
  if (file.opened.isBuiltIn) return saveAs();
  await file.save().then(() => runner.request(), (error) => tell(error.message));
}

function saveAs() {
  const [dialog, name, problem] = ["naming", "new-name", "naming-problem"].map(byId);
  name.value = file.opened.isBuiltIn ? start.folder + file.opened.file : file.argument.replace(/(\.\w+)$/, "-2$1");
  problem.hidden = true;
  byId("naming-cancel").onclick = () => dialog.close();
  byId("naming-form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await file.saveAs(name.value);
      session.choices[name.value] = structuredClone(choice());
      dialog.close();
      await openScenario(name.value);
    } catch (error) {
      Object.assign(problem, { hidden: false, textContent: error.message });
    }
  };
  dialog.showModal();
}

const complain = (error) => tell(error.message);
offerThemes(byId("theme"), () => results.timeline?.repaint());
byId("choose").onclick = () => showGallery(session.scenario, start.folder, (name) => openScenario(name).catch(complain)).catch(complain);
byId("save").onclick = save;
byId("save-as").onclick = byId("keep-mine").onclick = saveAs;
byId("revert").onclick = byId("take-theirs").onclick = () => file.revert();
byId("unpin").onclick = () => {
  pin(null);
  byId("pin").focus();
  runner.request();
};
byId("skip").onclick = (event) => {
  event.preventDefault();
  byId("results").focus();
};
addEventListener("keydown", (event) => {
  const action = (event.ctrlKey || event.metaKey) && { s: save, Enter: () => runner.request() }[event.key];
  if (!action || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  action();
});
addEventListener("beforeunload", (event) => file?.isAtRisk && event.preventDefault());

pin(session.pinned);
await openScenario(session.scenario).catch((error) => {
  complain(error);
  return openScenario(start.experiment.scenario);
});
(async function keepFollowing() {
  // Only a server that has gone, or one with another token, fails to give stamps.
  byId("offline").hidden = await followFiles().then(() => true, ({ status }) => status === 400);
  setTimeout(keepFollowing, FOLLOW_EVERY_MS);
})();
