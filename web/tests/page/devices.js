// A phone, a Chinese browser, and one that is too old.

import assert from "node:assert/strict";

const PHONE = { width: 390, height: 844 };

export async function phone({ page, isChromium, shows, idle, go, shoot }) {
  await page.setViewportSize(PHONE);
  if (isChromium) {
    await shows("#result svg", "最优解");
    const touch = await page.context().newCDPSession(page);
    const box = await page.locator(".viewport").boundingBox();
    const [x, y] = [box.x + box.width / 2, Math.min(box.y + box.height, PHONE.height) - 10];
    await touch.send("Input.synthesizeScrollGesture", { x, y, yDistance: -150, gestureSourceType: "touch" });
    assert.ok((await page.evaluate(() => scrollY)) > 50, "a swipe over the figure scrolls the page");
  }
  for (const lang of ["en", "zh"]) {
    for (const tab of ["figure", "play", "solve", "search", "practice", "tables", "check", "sweep", "report"]) {
      await go(`lang=${lang}&tab=${tab}`);
      await shows(`main.tab-${tab} .shown > *`);
      await idle();
      const edges = await page.$$eval("html, .scene", (all) =>
        all.map((one) => one.getBoundingClientRect().left + one.scrollWidth),
      );
      assert.ok(Math.max(...edges) <= PHONE.width, `${tab} fits`);
      await shoot(`phone-${lang}-${tab}`);
    }
  }
}
phone.device = { viewport: PHONE, hasTouch: true, isMobile: true, locale: "zh-CN" };

export async function oldBrowser({ page, shows, open }) {
  await page.addInitScript(() => delete window.DecompressionStream);
  await open();
  await shows(".needs", "Firefox 113");
  assert.equal(await page.locator("nav").count(), 0);
}
