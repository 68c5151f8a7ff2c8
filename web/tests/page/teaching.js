// Marking, sweeps and reports.

import assert from "node:assert/strict";

const RIGHT = "331->310->321->300->311->110->221->020->031->010->021->000";

export async function marking({ page, shows, press, tab, drop, saved, shoot }) {
  await tab("Marking");
  await page.fill("#field-answer", "331->130");
  await shows(".verdict.bad", "outnumber");
  await drop("class.csv", `id,name,answer\n1,<b>Ann</b>,${RIGHT}\n2,Bob,331->300\n3,Cy,?\n`);
  await shows("#result tr.good", "<b>Ann</b>");
  await shows("#result tr.bad", "Bob");
  await shows(".counts .good", /^1Rightof 3/);
  await shoot("marking");
  assert.ok((await saved(() => press("CSV"))).bytes.includes("Bob"));

  // The name is 李婷, in GBK.
  await drop("old.csv", Buffer.from(`name,answer\n\xc0\xee\xe6\xc3,${RIGHT}\n`, "latin1"));
  await shows(".error", "choose its encoding");
  await page.selectOption(".chip select", "gbk");
  await shows("#result tr.good", "李婷");

  // A typed answer is marked although a list is loaded.
  await press("One answer");
  await page.fill("#field-answer", RIGHT);
  await shows(".verdict.good", /optimal/i);

  await press("A state diagram");
  await drop("drawn.txt", "331 -> 310\n331 -> 000\n");
  await shows("#result td", "000");
}

export async function sweeping({ page, shows, lacks, go, menu, matchesItsCommand, shoot }) {
  await go("tab=sweep");
  await shows("#result svg", "×");
  await matchesItsCommand(() => menu("Other formats", "SVG"));
  await shoot("sweep");
  await go("tab=sweep&title=From 1..9");
  await shows("#result svg", "From 1..9");
  await lacks(".error");
  await page.locator(".range input[type=text]").first().fill("x");
  await shows("[id='fault-range.n']", "not 'x'");
  await page.locator(".range input[type=text]").first().fill("9");
  await shows("[id='fault-range.n']", "9..5");
}

export async function reporting({ page, shows, press, tab, saved, shoot }) {
  await tab("Report");
  await press("Add an experiment");
  await press("Add an experiment");
  await page.locator(".cases li:nth-child(2) input").first().fill("4");
  await shows("#result td", "4 missionaries");
  await shoot("report");
  assert.ok((await saved(() => press("Word report"))).bytes.includes("word/media/figure3.png"));
}
