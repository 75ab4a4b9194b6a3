// Starts the installed browser, cut off from every host but this one.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';

const puppeteer = createRequire(new URL('../../../../.ci/', import.meta.url))('puppeteer-core');
export const PATIENCE_MS = 120_000;

const find = (programs) => execFileSync('sh', ['-c', `command -v ${programs.join(' || command -v ')}`]).toString().trim();
const chromium = () => ({
  executablePath: find(['chromium', 'google-chrome']),
  pipe: true,
  // Chromium refuses to start as root with its sandbox on.
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])],
});

export function launch({ phone = false, firefox = false }) {
  return puppeteer.launch({
    ...(firefox ? { browser: 'firefox', executablePath: find(['firefox-esr', 'firefox']) } : chromium()),
    timeout: PATIENCE_MS,
    defaultViewport: phone ? { width: 390, height: 844, hasTouch: !firefox } : { width: 1200, height: 900 },
  });
}
