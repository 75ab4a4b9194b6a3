// node chromium.mjs record FILE: traces two clicks on a small page, and prints the longer as the page observed it.
// node chromium.mjs open FILE [PICTURE]: loads a trace into the Performance panel, and prints what that made of it.
import { readFileSync } from 'node:fs';
import { PATIENCE_MS, launch } from '../browser/launch.mjs';

const [job, file, picture] = process.argv.slice(2);

function crunchOnClick() {
  function crunch() {
    const end = performance.now() + 301;
    while (performance.now() < end) for (let i = 0; i < 1000; i++) globalThis.sink = Math.sqrt(i);
  }
  globalThis.seen = new Map();
  const keep = ({ interactionId: id, duration }) => id && globalThis.seen.set(id, Math.max(duration, globalThis.seen.get(id) ?? 0));
  new PerformanceObserver((list) => list.getEntries().forEach(keep)).observe({ type: 'event', durationThreshold: 16 });
  addEventListener('click', function onClick() {
    document.body.append('.');
    crunch();
  });
}

async function record(page) {
  await page.setContent(`<body>Click<script>(${crunchOnClick})()</script>`);
  await page.tracing.start({ path: file });
  for (const count of [1, 2]) {
    await page.mouse.click(20, 20);
    await page.waitForFunction((count) => globalThis.seen.size === count, { polling: 100 }, count);
  }
  await page.tracing.stop();
  return page.evaluate(() => Math.max(...globalThis.seen.values()));
}

async function open(page) {
  await page.goto('devtools://devtools/bundled/trace_app.html');
  await page.evaluate(async (text) => {
    const { TimelinePanel } = await import('./panels/timeline/timeline.js');
    const UI = await import('./ui/legacy/legacy.js');
    while (!document.querySelector('.root-view')) await new Promise((again) => setTimeout(again, 100));
    await UI.ViewManager.ViewManager.instance().showView('timeline');
    globalThis.panel = TimelinePanel.TimelinePanel.instance();
    await globalThis.panel.loadFromFile(new File([text], 'trace.json', { type: 'application/json' }));
  }, readFileSync(file, 'utf8'));
  await page.waitForFunction(() => globalThis.panel.model.parsedTrace(), { polling: 100 });
  if (picture) await new Promise((drawn) => setTimeout(drawn, 3000)).then(() => page.screenshot({ path: picture }));
  return page.evaluate(() => {
    const { UserInteractions, Renderer } = globalThis.panel.model.parsedTrace().data;
    const entries = [...Renderer.processes.values()].flatMap(({ threads }) => [...threads.values()].flatMap(({ entries }) => entries));
    return {
      interactions: UserInteractions.interactionEvents.length,
      longest: UserInteractions.longestInteractionEvent.dur / 1000,
      functions: [...new Set(entries.map(({ callFrame }) => callFrame?.functionName))],
    };
  });
}

const browser = await launch({});
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  console.log(JSON.stringify(await { record, open }[job](page)));
} finally {
  await browser.close();
}
