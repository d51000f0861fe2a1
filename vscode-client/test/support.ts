import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Browser, chromium, type FrameLocator, type Page } from 'playwright-core';

/** Only a failing test waits this long. */
export const PATIENCE_MS = 90_000;

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'coppice-test-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
process.env.COPPICE_CACHE_DIR = join(scratch, 'cache');

export function write(folder: string, files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** A Chromium that can reach this machine and no other. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/** The parts of the map, in a page of its own or in a webview. */
export function mapIn(frame: Page | FrameLocator) {
  return {
    frame,
    box: (name: string) => frame.locator('#canvas').getByRole('button', { name, exact: true }),
    listed: (section: string) =>
      frame.getByRole('region', { name: section, exact: true }).locator('.entry > :first-child'),
    async find(name: string) {
      await frame.getByRole('searchbox').fill(name);
      await frame.getByRole('searchbox').press('Enter');
    },
  };
}
