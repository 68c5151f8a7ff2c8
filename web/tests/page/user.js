// What a user does and sees, in a word each.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";

/** Keeps what the page saves, since not every browser tells its driver of a download. */
function catchDownloads() {
  const blobs = new Map();
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const url = create(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    const [reader, blob] = [new FileReader(), blobs.get(this.href)];
    reader.onload = () => {
      window.saved = { name: this.download, type: blob.type, base64: reader.result.split(",")[1] };
    };
    reader.readAsDataURL(blob);
  };
}

/** Hands a file to a file input, or drops it on any other element. */
function handOver([selector, name, bytes]) {
  const [target, transfer] = [document.querySelector(selector), new DataTransfer()];
  transfer.items.add(new File([Uint8Array.from(bytes)], name));
  if (target.type === "file") target.files = transfer.files;
  const event = new Event(target.type === "file" ? "change" : "drop", { bubbles: true });
  target.dispatchEvent(Object.defineProperty(event, "dataTransfer", { value: transfer }));
}

function paste(text) {
  const clipboardData = { files: [], getData: () => text };
  document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
}

export function userOf(page, { file, program, browser }) {
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const idle = () => page.locator("#result[aria-busy=false]").waitFor();
  const button = (name) => page.getByRole("button", { name, exact: true });
  const press = (name) => button(name).click();
  const give = (selector, name, content) => page.evaluate(handOver, [selector, name, [...Buffer.from(content)]]);
  const saved = async (action) => {
    await page.evaluate(() => delete window.saved);
    await action();
    const { base64, ...rest } = await (await page.waitForFunction(() => window.saved)).jsonValue();
    return { ...rest, bytes: Buffer.from(base64, "base64") };
  };
  const run = (...words) => execFileSync(program, words, { stdio: "pipe" });
  return {
    page,
    isChromium: browser === "chromium",
    shows,
    idle,
    button,
    press,
    saved,
    run,
    async open(address = "", path = file) {
      await page.goto("about:blank");
      await page.goto(pathToFileURL(path).href + (address && `#${address}`));
      await page.evaluate(catchDownloads);
    },
    go: (address) => page.evaluate((hash) => Object.assign(location, { hash }) && null, address),
    address: () => page.evaluate(() => location.hash.slice(1)),
    lacks: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ state: "detached" }),
    holds: (selector, value) =>
      page.waitForFunction(([selector, value]) => document.querySelector(selector)?.value === value, [selector, value]),
    tab: (name) => page.locator("nav button", { hasText: name }).click(),
    async menu(name, choice) {
      await page.locator(".menu > summary", { hasText: name }).first().click();
      await page.locator(".menu[open]").getByRole("button", { name: choice, exact: true }).click();
    },
    async tapNode(label) {
      await idle();
      await page
        .locator("#result .node", { has: page.locator(`text="${label}"`) })
        .first()
        .click();
    },
    choose: (id, name, content) => give(`#${id} + input`, name, content),
    drop: (name, content) => give("#result", name, content),
    paste: (text) => page.evaluate(paste, text),
    /** Answers the question that this action must bring up. */
    async asked(action, answer) {
      const [dialog, acted] = [page.waitForEvent("dialog"), action()];
      await (await dialog)[answer]();
      await acted;
    },
    async matchesItsCommand(save) {
      await idle();
      const [, ...words] = (await page.textContent("#command")).split(" ");
      assert.deepEqual((await saved(save)).bytes, run(...words, "-o", "-"));
    },
    shoot: (name) =>
      process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${browser}-${name}.png` }),
  };
}
