// A teacher hands out a puzzle, as a link and as a page.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NAME = "</script><img src=x>";
const HANDED = `# ${NAME}\nS -> A: 2\nA -> G: 5\nstart = S\ngoal = G\n`;

export async function sharing({ page, shows, holds, press, menu, paste, saved, asked, open, tab, shoot }) {
  const stored = () => page.evaluate(() => localStorage.getItem("stategraph.draft"));
  await paste(HANDED);
  await shows("#result svg", "cost 7");
  await page.fill("#name", NAME);
  await shows("#result svg", "<img src=x>");
  await page.selectOption("#field-start", "A");
  await tab("Practice");
  await menu("Share", "Copy a link");
  const [, link] = (await page.inputValue("#link")).split("#");
  const { bytes, type } = await saved(() => menu("Share", "Save as a page"));
  assert.match(type, /^text\/html/);

  // The reader has a draft of their own.
  await menu("New", "A maze");
  await holds("#name", "My maze");
  const own = await stored();
  await open(link);
  await shows(".handed", NAME);
  await shows("main.tab-practice #open", "A");
  await shoot("handed");
  await asked(() => press("Edit it as my draft"), "dismiss");
  assert.equal(await stored(), own);
  await asked(() => press("Edit it as my draft"), "accept");
  await shows(".cm-content", NAME);

  await open(link.slice(0, -20));
  await shows(".error", "damaged");

  const folder = mkdtempSync(join(tmpdir(), "handout-"));
  try {
    writeFileSync(join(folder, "handout.html"), bytes);
    await open("", join(folder, "handout.html"));
    await shows("main.tab-practice #open", "A");
    await tab("Figure");
    await page.selectOption("#problem", "wgc");
    await page.selectOption("#problem", "shared");
    await shows("#result svg", "cost 5");
    await shows(".handed", NAME);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal((await saved(() => press("PNG"))).bytes.toString("latin1", 1, 4), "PNG");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
