// Times the web page in Chromium as it explores a puzzle, and prints the seconds.
// Usage: node page.js PAGE ADDRESS STATES

import { pathToFileURL } from "node:url";
import { withPage } from "../web/tests/browser.js";

const [file, address, states] = process.argv.slice(2);

await withPage(async (page) => {
  // This figure needs the engine, which is then ready.
  await page.goto(`${pathToFileURL(file).href}#problem=wgc`);
  await page.locator("#result .node").first().waitFor();
  const began = await page.evaluate((hash) => {
    location.hash = hash;
    return performance.now();
  }, address);
  const counted = await page.waitForFunction(
    (count) => document.querySelector(".counts")?.textContent.replaceAll(",", "").includes(count) && performance.now(),
    states,
  );
  console.log(((await counted.jsonValue()) - began) / 1000);
});
