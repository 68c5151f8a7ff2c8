// Uses the explorer as a reader would. The pages are those that tests/readers.rs exports.
// Usage: node explorer.js TITLE

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.js";

await withPage(async (page) => {
  const open = (name) => page.goto(pathToFileURL(name).href);
  const text = (selector) => page.locator(selector).innerText();
  const shows = async (selector, part) => assert.ok((await text(selector)).includes(part), `${selector}: ${part}`);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const node = (label) => page.locator(".node", { has: page.locator(`text="${label}"`) }).first();
  const move = (words) => page.locator("#moves button", { hasText: words }).first().click();
  const find = async (typed) => {
    await page.fill("#find", typed);
    await page.keyboard.press("Enter");
  };

  await open("mc.html");
  assert.equal(await text("h1"), process.argv[2]);
  assert.equal(await page.locator("img").count(), 0);

  // A state's details.
  await node("230").click();
  await shows("#reason", "3 cannibals outnumber 2 missionaries on the start bank");
  await node("310").click();
  await shows("#fields", "3M 1C");
  await shows("#fields", "10");
  assert.equal(await page.locator("#moves button").count(), 2);
  assert.ok((await page.locator("#scene path").count()) > 20);

  // Pan and zoom.
  const before = await node("310").boundingBox();
  await page.mouse.move(60, 400);
  await page.mouse.down();
  await page.mouse.move(160, 430);
  await page.mouse.up();
  assert.equal(Math.round((await node("310").boundingBox()).x - before.x), 100);
  await press("Zoom in");
  assert.ok((await node("310").boundingBox()).width > before.width * 1.2);
  await page.locator("#viewport").press("0");
  assert.deepEqual(await node("310").boundingBox(), before);

  // Solutions, by mouse and by keyboard.
  await page.selectOption("#solutions", { index: 2 });
  await press("Next");
  assert.equal(await text("#label"), "220");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await shows("#message", "Step 3 / 11");
  await press("Play");
  await page.locator("#message", { hasText: "Step 5 / 11" }).waitFor();
  await press("Pause");
  await page.screenshot({ path: "explorer.png" });

  // A game: a mistake, undo, then hints to the end.
  await press("Play it yourself");
  await move("2 missionaries cross");
  await shows("#message", "Unsafe");
  await press("Undo");
  for (let made = 0; made < 11; made++) {
    await press("Hint");
    await page.locator("#moves .hinted").click();
  }
  await shows("#message", "Solved! Moves made: 11");
  assert.equal(await page.locator("#trail .passed").count(), 11);

  // Find, hide and save.
  await find("（0，2，1）");
  assert.equal(await text("#label"), "021");
  await find("999");
  await shows("#message", "No such state");
  await page.check("#hide");
  assert.equal(await page.locator(".node:visible").count(), 16);
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save SVG")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.ok(
    saved.startsWith("<svg") && saved.includes(">310<") && !saved.includes(">230<") && !saved.includes("trail"),
  );

  // A large graph, and one without scenes or solutions.
  await open("large.html");
  await find("50,0,0");
  assert.equal(await text("#label"), "(50,0,0)");
  assert.ok((await page.locator("#trail .here").boundingBox()).width > 30);
  await open("unsolvable.html");
  await shows("#note", "No solution");
  await press("Play it yourself");
  await press("Hint");
  await shows("#message", "cannot be reached");

  // Chinese, on a phone.
  await page.setViewportSize({ width: 375, height: 720 });
  await open("wgc.html");
  await press("下一步");
  await shows("#message", "人带羊过河");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  await page.screenshot({ path: "phone.png" });
});
