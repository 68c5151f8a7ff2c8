import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Runs `work` on a page, and fails if the page logs an error or asks the network for anything. */
export async function withPage(work) {
  const folders = process.env.PATH.split(delimiter);
  const browser = await chromium.launch({
    executablePath: folders.map((folder) => join(folder, "chromium")).find(existsSync),
    // Chromium has no sandbox for root.
    chromiumSandbox: process.getuid?.() !== 0,
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, offline: true });
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || complaints.push(request.url()));
    await work(page);
    assert.deepEqual(complaints, []);
  } finally {
    await browser.close();
  }
}
