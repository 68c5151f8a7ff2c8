// Times the web page in Chromium, and prints seconds as JSON: to its first figure, and to explore a puzzle.
// Usage: node page.js PAGE ADDRESS STATES

import { pathToFileURL } from "node:url";
import { withPage } from "../web/tests/browser.js";

const [file, address, states] = process.argv.slice(2);

await withPage(async (page) => {
  await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
  const shown = await page.waitForFunction(() => document.querySelector("#result .node") && performance.now());
  const firstFigure = (await shown.jsonValue()) / 1000;
  const began = await page.evaluate((hash) => {
    location.hash = hash;
    return performance.now();
  }, address);
  const counted = await page.waitForFunction(
    (count) => document.querySelector("#result pre")?.textContent.includes(count) && performance.now(),
    states,
  );
  console.log(JSON.stringify({ firstFigure, exploring: ((await counted.jsonValue()) - began) / 1000 }));
});
