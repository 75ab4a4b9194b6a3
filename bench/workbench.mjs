// node workbench.mjs LOOPSIM CHANGES [SCENARIO...]; speed.py runs it, with puppeteer-core on NODE_PATH.
// Changes a parameter of each built-in scenario in Chromium. Prints the ms from each change to the frame that shows its run.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';

const puppeteer = createRequire(import.meta.url)('puppeteer-core');
const [loopsim, changes, ...chosen] = process.argv.slice(2);
const names = chosen.length > 0 ? chosen : JSON.parse(execFileSync(loopsim, ['list', '--json'])).map(({ name }) => name);

/**
 * Runs in the page. It moves the first slider by one step, up and down in turn.
 * @param {number} turn
 * @returns {Promise<number>}
 */
function change(turn) {
  const slider = document.querySelector('#parameters [type=range]') ?? document.querySelector('#settings [type=range]');
  return new Promise((shown) => {
    const start = performance.now();
    // A task that a frame's callback sets runs once that frame is painted.
    const afterPaint = () => requestAnimationFrame(() => setTimeout(() => shown(performance.now() - start)));
    const swaps = new MutationObserver(() => afterPaint(swaps.disconnect()));
    swaps.observe(document.getElementById('views'), { childList: true });
    slider.stepUp(turn % 2 ? -1 : 1);
    slider.dispatchEvent(new Event('input'));
  });
}

const browser = await puppeteer.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium || command -v google-chrome']).toString().trim(),
  pipe: true,
  args: process.getuid() === 0 ? ['--no-sandbox'] : [],
  defaultViewport: { width: 1440, height: 900 },
});
try {
  const [page, times] = [await browser.newPage(), {}];
  for (const name of names) {
    const server = spawn(loopsim, ['serve', name, '--port', '0', '--no-open'], { stdio: ['ignore', 'pipe', 'ignore'] });
    try {
      await page.goto(String(await once(server.stdout, 'data')).trim());
      times[name] = [];
      for (let turn = 0; turn < changes; turn++) {
        await page.waitForSelector('#results[aria-busy=false] #timeline', { timeout: 300_000 });
        times[name].push(await page.evaluate(change, turn));
      }
    } finally {
      server.kill();
    }
  }
  console.log(JSON.stringify(times));
} finally {
  await browser.close();
}
