// Starts a model, opens its page, and looks at it as a person would.

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const patienceMs = 20_000;

export function launchBrowser() {
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.THRONG_CHROMIUM, args });
}

/** A file that lasts as long as the test.
 * @param {TestContext} t @param {string} name @param {string} text */
export function temporaryFile(t, name, text) {
  const folder = mkdtempSync(join(tmpdir(), "throng-browser-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Starts a model that waits at step 0. @param {TestContext} t @param {string[]} args */
export async function startModel(t, args) {
  const runner = spawn(`${process.env.THRONG_RUNNER}`, ["run", ...args, "--view", "--paused"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exit = once(runner, "exit");
  t.after(() => runner.kill("SIGKILL"));
  let log = "";
  for await (const line of createInterface(runner.stderr)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return { url, exit };
    log += `${line}\n`;
  }
  throw new Error(`The runner printed no address:\n${log}`);
}

/**
 * Opens the page of a new run, once it has drawn it. An exception or a breach of the page's
 * security policy fails the test.
 * @param {TestContext} t @param {Browser} browser @param {string[]} args
 * @param {BrowserContextOptions} [options]
 */
export async function openViewer(t, browser, args, options = {}) {
  const { url, exit } = await startModel(t, args);
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  page.setDefaultTimeout(patienceMs);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(`${error.stack}`));
  page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.locator("canvas[aria-busy=false]").waitFor();
  return { page, url, exit };
}

/** Tries assertions again until they hold. @template T @param {() => Promise<T>} check */
export async function eventually(check) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}

/** @param {Locator} locator @param {string | RegExp} expected */
export function shows(locator, expected) {
  return eventually(async () => {
    const text = (await locator.textContent()) ?? "";
    if (typeof expected === "string") assert.equal(text, expected);
    else assert.match(text, expected);
  });
}

/** @param {Page} page @param {string} name */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** The value beside a name in a panel. @param {Page} page @param {string} name */
export function fact(page, name, panel = "Inspector") {
  return page.getByRole("region", { name: panel }).locator(`dt:text-is("${name}") + dd`);
}

/**
 * The box on the screen around all pixels of the stage that are bright in every channel of `floor`.
 * @param {Page} page @param {number[]} floor The least red, green and blue.
 */
export async function litBox(page, floor = [0, 160, 0]) {
  const box = await page
    .locator("canvas")
    .evaluate((/** @type {HTMLCanvasElement} */ canvas, floor) => {
      const data =
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let [left, top, right, bottom, firstX] = [Infinity, Infinity, 0, 0, 0];
      for (let i = 0; i < data.length; i += 4) {
        if (
          data[i + 3] < 255 ||
          data[i] < floor[0] ||
          data[i + 1] < floor[1] ||
          data[i + 2] < floor[2]
        )
          continue;
        const [x, y] = [(i / 4) % canvas.width, Math.floor(i / 4 / canvas.width)];
        if (y < top) firstX = x;
        [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
        [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
      }
      const stage = canvas.getBoundingClientRect();
      const [x, y] = [stage.left + (left + right) / 2, stage.top + (top + bottom) / 2];
      const offCenter = Math.hypot(left + right - stage.width, top + bottom - stage.height) / 2;
      const topmost = /** @type {const} */ ([stage.left + firstX, stage.top + top]);
      return { x, y, width: right - left, height: bottom - top, offCenter, topmost };
    }, floor);
  assert.ok(box.width > 0, "nothing is lit");
  return box;
}
