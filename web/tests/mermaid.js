// Renders a Mermaid file with Mermaid itself, and prints the text of each node and label.
// Usage: node mermaid.js PACKAGE FILE

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { withPage } from "./browser.js";

const [library, file] = process.argv.slice(2);

await withPage(async (page) => {
  const script = new URL(`../node_modules/${library}/dist/mermaid.min.js`, import.meta.url);
  await page.addScriptTag({ path: fileURLToPath(script) });
  const render = async (source) => {
    document.body.innerHTML = (await window.mermaid.render("chart", source)).svg;
    return [...document.querySelectorAll("g.node, g.edgeLabel")].map((label) => label.textContent);
  };
  console.log((await page.evaluate(render, readFileSync(file, "utf8"))).join("\n"));
  await page.screenshot({ path: `${file}.png`, fullPage: true });
});
