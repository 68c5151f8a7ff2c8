// Uses the explorer as a reader would. The pages are those that tests/suite/readers.rs exports.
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
  await shows("#distance", "10");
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
  await page.locator(".viewport").press("0");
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
  await press("Solutions");
  await find("（0，2，1）");
  assert.equal(await text("#label"), "021");
  await find("999");
  await shows("#found", "No such state");
  await page.check("#hide");
  assert.equal(await page.locator(".node:visible").count(), 16);
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save SVG")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.ok(
    saved.startsWith("<svg") &&
      saved.includes(">310<") &&
      !saved.includes(">230<") &&
      !saved.includes(">unsafe state<") &&
      saved.includes("passed"),
  );

  // Back undoes a move that was clicked.
  await open("mc.html");
  for (let step = 0; step < 5; step++) await press("Next");
  await move("221");
  await press("Back");
  assert.equal(await text("#label"), "110");

  // Neither a stray tap nor a double-click disturbs a game.
  await press("Play it yourself");
  await node("331").click();
  await shows("#message", "You are here");
  await node("110").click();
  await shows("#message", "No single move leads from 331 to 110");
  await page.locator("#moves button", { hasText: "310" }).dblclick();
  await shows("#message", "Moves made: 1.");
  await open("frogs.html");
  await press("Play it yourself");
  for (let made = 0; made < 3; made++) await move("");
  await shows("#message", "No move is left");

  // Of two moves between the same states, the dearer one has its own arrow and cost.
  await open("twin.html");
  await press("Play it yourself");
  await move("slow");
  await shows("#message", "at a cost of 5. The best takes 1.");
  assert.equal(
    await page.getAttribute("#trail .passed", "d"),
    await page.locator(".edge", { hasText: "slow" }).locator("path").first().getAttribute("d"),
  );

  await open("third.html");
  assert.ok((await page.inputValue("#solutions")).startsWith("3."));
  await find("001");
  await shows("#message", "cannot reach");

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
  const last = await page.locator("#moves button").last().boundingBox();
  assert.ok(last.y + last.height <= 720);
  await page.screenshot({ path: "phone.png" });
  await page.setViewportSize({ width: 720, height: 375 });
  await page.waitForFunction(() => document.querySelector(".viewport svg").getBoundingClientRect().bottom <= 375);
});
