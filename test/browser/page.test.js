import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  eventually,
  fact,
  launchBrowser,
  litBox,
  openViewer,
  press,
  shows,
  startModel,
  temporaryFile,
} from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const browser = await launchBrowser();
after(() => browser.close());

/** Three cells in a row, in the middle of the board.
 * @param {TestContext} t @param {BrowserContextOptions} [options] */
function openBlinker(t, options) {
  const pattern = temporaryFile(t, "blinker.rle", "x = 3, y = 1\n3o!\n");
  const args = ["life", "--size", "9x9", "--pattern", pattern, "--steps", "100000"];
  return openViewer(t, browser, args, options);
}

/** @param {Page} page @param {number} ratio Of the width of what is lit to its height. */
function shapeIs(page, ratio) {
  return eventually(async () => {
    const box = await litBox(page);
    assert.ok(Math.abs(box.width / box.height / ratio - 1) < 0.1, JSON.stringify(box));
    return box;
  });
}

/** @param {Page} page @param {string} name */
function reading(page, name) {
  return page.getByRole("figure", { name }).locator(".reading");
}

test("a blinker turns when stepped, and a clicked cell is kept current", async (t) => {
  const { page } = await openBlinker(t);
  await shows(page.getByLabel("State of the run"), "paused");
  await shows(reading(page, "population"), "3");
  await shows(fact(page, "live", "Spaces"), "81");
  const row = await shapeIs(page, 3);

  await page.mouse.click(row.x - row.width / 3, row.y);
  await shows(page.locator("#behavior"), "cell");
  await shows(fact(page, "position"), "3, 4");
  await shows(fact(page, "alive"), "true");
  await shows(fact(page, "period"), "every step");

  await press(page, "Step");
  await shows(page.locator("#step-count"), "1");
  await shows(fact(page, "alive"), "false");
  await page.keyboard.press("Escape");
  await shapeIs(page, 1 / 3);
  await page.keyboard.press(".");
  await shapeIs(page, 3);
});

test("a run continues at a watchable speed, and once paused is asked for no frames", async (t) => {
  const { page } = await openBlinker(t);
  await shows(page.getByLabel("Speed").locator(":checked"), "20 steps/s");
  await press(page, "Continue");
  await shows(page.locator("#step-count"), /[1-9]/);
  await press(page, "Pause");
  await shows(page.getByLabel("State of the run"), "paused");
  const step = Number(await page.locator("#step-count").textContent());
  await shows(page.locator(".chart .last"), `step ${step}`);
  await shapeIs(page, step % 2 ? 1 / 3 : 3);

  // Polls of the status mark the time, however slow the machine is.
  const poll = () => page.waitForResponse(/api\/status/);
  await poll();
  let frames = 0;
  page.on("request", (request) => (frames += Number(request.url().includes("api/frame"))));
  for (let i = 0; i < 3; ++i) await poll();
  assert.equal(frames, 0);
  await shows(page.locator("#step-count"), `${step}`);
});

test("the wheel zooms about the pointer, a drag pans, and Fit undoes both", async (t) => {
  const { page } = await openBlinker(t);
  const whole = await shapeIs(page, 3);
  const leftEnd = whole.x - whole.width / 2;
  await page.mouse.move(leftEnd, whole.y);
  await page.mouse.wheel(0, -150);
  await page.mouse.down();
  await page.mouse.move(leftEnd - 40, whole.y + 30);
  await page.mouse.up();
  await eventually(async () => {
    const { x, y, width } = await litBox(page);
    assert.ok(width > 1.3 * whole.width);
    assert.ok(Math.hypot(x - width / 2 - (leftEnd - 40), y - (whole.y + 30)) < 3);
  });
  await press(page, "Fit");
  await eventually(async () => assert.deepEqual(await litBox(page), whole));
});

test("on a phone, a pinch zooms and a tap brings up the inspector", async (t) => {
  const { page } = await openBlinker(t, {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  const { x, y, width } = await shapeIs(page, 3);
  const touch = await page.context().newCDPSession(page);
  const fingers = (/** @type {number} */ gap) => [
    { x: x - gap, y },
    { x: x + gap, y },
  ];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(async () => assert.ok(Math.abs((await litBox(page)).width - 2 * width) < 5));

  await page.touchscreen.tap(x, y);
  await shows(fact(page, "position"), "4, 4");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a message from the form changes what a cell does, and its answer is shown", async (t) => {
  const { page } = await openBlinker(t);
  const row = await shapeIs(page, 3);
  // Above the blinker's end are two living neighbors, and the message makes a third.
  await page.mouse.click(row.x - row.width / 3, row.y - row.height);
  await shows(fact(page, "position"), "3, 3");
  await page.getByLabel("Type of message").selectOption("living");
  await press(page, "Send");
  await shows(page.getByLabel("Reply", { exact: true }), /^Sent/);
  await press(page, "Step");
  await shows(fact(page, "alive"), "true");
  await shows(reading(page, "population"), "4");
  await press(page, "Continue");
  await shows(page.getByLabel("Reply", { exact: true }), /^no_reply/);
});

test("a bad parameter is explained, and a good one restarts the model", async (t) => {
  const { page } = await openViewer(t, browser, ["life", "--size", "8x8"]);
  await page.getByLabel("size").fill("wide");
  await press(page, "Restart");
  await shows(page.locator("#restart-error"), /size/);
  assert.equal(await page.getByLabel("size").inputValue(), "wide");

  await page.getByLabel("size").fill("20x10");
  await page.getByLabel("density").fill("1");
  await page.getByLabel("steps").fill("7");
  await press(page, "Restart");
  await shows(reading(page, "population"), "200");
  await shows(page.locator("#last-step"), "of 7");
  await shows(page.locator("#restart-error"), "");
});

test("a followed agent stays in the middle as it moves", async (t) => {
  const { page } = await openViewer(t, browser, ["flocking", "--agents", "1"]);
  const bird = await litBox(page, [0, 60, 60]);
  await page.mouse.click(bird.x, bird.y);
  await press(page, "Follow");
  for (let step = 1; step <= 3; ++step) {
    const before = await fact(page, "position").textContent();
    await press(page, "Step");
    await eventually(async () => {
      assert.notEqual(await fact(page, "position").textContent(), before);
      assert.ok((await litBox(page, [250, 250, 250])).offCenter < 2, "its white ring has strayed");
    });
  }
});

test("markup from the model stays text, and a vertex links to its neighbors", async (t) => {
  const [first, second] = ["<img/src=x/onerror=alert(1)>", "<b>bold</b>"];
  const graph = temporaryFile(t, "pair.csv", `source,target\n${first},${second}\n`);
  const { page } = await openViewer(t, browser, ["components", "--graph", graph]);
  await page.getByLabel("Find an actor").fill("<i>nobody</i>");
  await page.keyboard.press("Enter");
  await shows(page.locator("#actor-error"), /<i>nobody<\/i>/);

  await page.mouse.click(...(await litBox(page, [140, 0, 0])).topmost);
  const vertex = fact(page, "vertex");
  const one = await vertex.textContent();
  await page.getByRole("group", { name: "Neighbors" }).getByRole("button").click();
  await eventually(async () => {
    const labels = [one, await vertex.textContent()].map((text) => text?.split(",")[0]);
    assert.deepEqual(labels.sort(), [second, first]);
  });
  assert.equal(await page.locator("#inspector :is(img, b, i)").count(), 0);
});

test("the slider picks a plane, and the legend spans the chosen field", async (t) => {
  const { page } = await openViewer(t, browser, ["heat", "--size", "5x5x5"]);
  // All of the heat starts in the middle.
  await page.getByLabel("Color of voxel").selectOption("field:heat");
  await shows(page.locator(".ramp"), "01");
  const { x, y } = await litBox(page);
  await page.getByLabel("Plane").fill("0");
  await shows(page.locator(".ramp"), "00");
  await page.mouse.click(x, y);
  await shows(fact(page, "position"), "2, 2, 0");
});

test("a layout is kept in view as it grows", async (t) => {
  const { page } = await openViewer(t, browser, ["layout", "--graph", "grid:8x8"]);
  await page.getByText("No vertex has a position yet.").waitFor();
  await page.getByLabel("Speed").selectOption("Full speed");
  await press(page, "Continue");
  await shows(page.getByLabel("State of the run"), "finished");
  const stage = await page.locator("canvas").boundingBox();
  await eventually(async () => {
    const { width, offCenter } = await litBox(page, [140, 0, 0]);
    assert.ok(stage && width > 0.8 * stage.width && width < stage.width && offCenter < 3);
  });
});

test("the page says when the run has finished, and when its process has gone", async (t) => {
  const { page, exit } = await openViewer(t, browser, ["life", "--size", "8x8", "--steps", "3"]);
  await page.keyboard.press("Space");
  await shows(page.locator("#news"), "The run has finished at step 3.");
  await press(page, "Quit");
  assert.deepEqual(await exit, [0, null]);
  await shows(page.locator("#news"), /process has gone/);
  assert.ok(await page.getByRole("button", { name: "Restart" }).isDisabled());
});

test("without the token there is no page", async (t) => {
  const { url } = await startModel(t, ["life", "--size", "8x8"]);
  const page = await browser.newPage();
  t.after(() => page.close());
  for (const path of ["/", "/index.html", "/api/status", `/${"0".repeat(32)}/`]) {
    const response = await page.goto(new URL(path, url).href);
    assert.equal(response?.status(), 403);
  }
});
