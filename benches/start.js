// Times pages from the opening of their file to their first figure, in turns, each in a newly started browser.
// Usage: node start.js ROUNDS PAGE...

import { pathToFileURL } from "node:url";
import { withPage } from "../web/tests/browser.js";

const [rounds, ...files] = process.argv.slice(2);
/** A browser is busy with itself at first. */
const SETTLING_MILLISECONDS = 3000;

/** @returns {void} */
function noteFirstFigure() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector("#result .node")) return;
    observer.disconnect();
    requestAnimationFrame(() => Object.assign(window, { shownAt: performance.now() }));
  }).observe(document, { childList: true, subtree: true });
}

/** @type {(browser: string, url: string) => Promise<number>} */
async function milliseconds(browser, url) {
  let shownAt = 0;
  await withPage(async (page) => {
    await page.addInitScript(noteFirstFigure);
    await page.waitForTimeout(SETTLING_MILLISECONDS);
    await page.goto(url);
    shownAt = await (await page.waitForFunction(() => window.shownAt, null, { polling: 500 })).jsonValue();
  }, browser);
  return shownAt;
}

for (const browser of ["chromium", "firefox"]) {
  for (const address of ["", "#problem=wgc"]) {
    const times = files.map(() => []);
    for (let round = 0; round < Number(rounds); round++)
      for (const [at, file] of files.entries())
        times[at].push(await milliseconds(browser, pathToFileURL(file).href + address));
    const medians = times.map((all) => Math.round(all.sort((a, b) => a - b)[all.length >> 1]));
    console.log(`| ${browser} | ${address || "none"} | ${medians.join(" ms | ")} ms |`);
  }
}
