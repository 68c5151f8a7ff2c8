// Playing, following a search, and practising one.

import assert from "node:assert/strict";

export async function playing({ page, shows, lacks, idle, press, go, tab, tapNode }) {
  await page.locator("nav button", { hasText: "Play" }).focus();
  await page.keyboard.press("Enter");
  await shows("aside h3", "331");
  await lacks("main", /\b11\b/);
  await page.locator(".moves button", { hasText: "2 missionaries" }).click();
  await shows(".verdict.bad", "outnumber");
  await press("Undo");
  await shows("aside h3", "331");
  await press("Graph");
  await shows(".stage .node");
  await tapNode("310");
  await shows("aside h3", "310");
  await tab("Tables");
  await press("中文");
  await tab("试玩");
  await shows("aside h3", "当前状态：310");

  // Hints lead to the end of a puzzle that is far too large to draw.
  await go("tab=play&problem=sliding&start=283164705&goal=123804765");
  await shows("aside h3", "283");
  await page.locator(".cells rect").nth(4).click();
  for (let made = 1; made < 5; made++) {
    await page
      .locator(".made li")
      .nth(made - 1)
      .waitFor();
    await press("Hint");
    await shows(".hinted");
    await idle();
    await page.click(".hinted");
  }
  await shows(".verdict.good", "Solved in 5 moves");

  // A soldier of Klotski steps into the gap.
  await go("tab=play&problem=klotski");
  await page.locator(".cells rect").nth(19).waitFor();
  await idle();
  await page.locator(".cells rect").nth(16).click();
  await shows(".made li");
  await press("Hint");
  await shows(".hinted");
}

export async function searching({ page, shows, holds, idle, press, go, shoot, matchesItsCommand, menu }) {
  await go("tab=search&problem=romania&search=astar");
  await shows("#open", "393");
  await holds("#field-prune", "generated");
  await press("Next");
  await shows("#closed", "Sibiu");
  assert.equal(await page.locator(".node:visible").count(), 8);
  await press("Graph");
  await shows("#result svg", "Giurgiu");
  await press("Next");
  await shows("#closed", "Rimnicu");
  await shoot("search");
  await press("中文");
  await shows("#rules", "。");
  await idle();
  await shoot("search-zh");
  await press("English");
  await matchesItsCommand(() => menu("Other formats", "SVG"));
  await press("To the end");
  await shows(".verdict.good", "418");

  await page.selectOption("#field-course", "6.034");
  await holds("#field-prune", "expanded");
  await holds("#field-ties", "name");

  await go("tab=search&problem=romania&search=ids");
  await page.locator(".rounds button").nth(2).click();
  await shows(".rounds [aria-pressed=true]", "2");

  // A long search comes in pieces.
  await go("tab=search&problem=hanoi&set.n=5&search=bfs");
  await shows("h3", "CLOSED (1)");
  await page.locator(".steering input").fill("200");
  await shows("h3", "CLOSED (200)");
  await press("Back");
  await shows("h3", "CLOSED (199)");

  await go("tab=search&problem=romania&search=all");
  await shows("#result td", "418");
}

export async function practising({ page, shows, lacks, idle, press, go, tapNode, address }) {
  await go("tab=practice&problem=romania&search=astar");
  await shows("#result svg", "Giurgiu");
  await tapNode("Arad");
  await shows("#closed", "Arad");
  await tapNode("Zerind");
  await shows(".verdict.bad", /Zerind is in OPEN.*449.*Sibiu.*393/);
  for (const town of ["Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]) {
    await idle();
    await page.locator("#open button", { hasText: town }).click();
    await lacks("#open button", town);
  }
  await shows(".verdict.good", "Wrong taps: 1. Steps shown: 0");

  await press("Another graph");
  await shows(".taking", "Tap the node");
  const first = await address();
  assert.match(first, /search=astar.*set\.seed=\d+/);
  await press("Another graph");
  assert.notEqual(await address(), first);

  // The start is offered again when a round ends.
  await go("tab=practice&problem=romania&search=ids");
  await shows("#open", "Arad");
  await idle();
  await page.click("#open button");
  await shows(".taking", "a new round begins, with depth limit 1");
  await page.click("#open button");
  await shows("#children", "Zerind");

  await go("tab=practice&search=all");
  await shows(".hint", "Choose one search");
}
