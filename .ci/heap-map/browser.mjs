// Opens a heap map in the Chromium that CHROMIUM names, and does there what a person does.
import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1200, height: 1000 } };
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

// Where the rows of a map lie, in pixels.
const GUTTER = 58;
const RIGHT_MARGIN = 4;
const ROW_PITCH = 28;
const PIN = 3;
const ROW_UPPER = 10;
const ROW_MIDDLE = 17;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

const drawn = page => page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Opens a file and runs a check on it. Any script error, and any request for something else, fails too. */
export async function inspect(file, device, check) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, ...device });
  const faults = [];
  page.on("pageerror", error => faults.push(error.message));
  page.on("console", message => message.type() === "error" && faults.push(message.text()));
  page.on("request", request => request.url() !== url && faults.push(`asked for ${request.url()}`));
  const assertNoFault = () => assert.ok(faults.length === 0, `the page has faults: ${faults.join("; ")}`);
  try {
    await page.goto(url);
    await drawn(page);
    assertNoFault();
    await check(heapOf(page, "world"), page);
    assertNoFault();
  } finally {
    await page.close();
  }
}

/** The section of the heap whose name starts so. A place in its map is a row, and a share of the way along it. */
export function heapOf(page, name) {
  const section = page.locator("section", { has: page.getByRole("heading", { level: 2, name: new RegExp(`^${name}`) }) });
  const map = section.getByRole("application", { name: "Map of heap" });
  const canvas = map.locator("canvas");
  const tip = async () => ((await page.locator("#tip").isVisible()) ? page.locator("#tip").textContent() : "no tip");
  const along = (width, share) => GUTTER + Math.floor(share * (width - GUTTER - RIGHT_MARGIN));
  const spot = async (row, share) => {
    await map.scrollIntoViewIfNeeded();
    const { x, y, width } = await map.boundingBox();
    return [x + along(width, share), y + row * ROW_PITCH + ROW_MIDDLE];
  };
  /** The red, green, blue and alpha of a pixel. */
  const pixel = async (row, share, y) => canvas.evaluate(
    (element, at) => [...element.getContext("2d").getImageData(...at, 1, 1).data],
    [along((await map.boundingBox()).width, share), row * ROW_PITCH + y]);
  return {
    section,
    map,
    tip,
    spot,
    button: label => section.getByRole("button", { name: label }).first(),
    tag: label => section.locator(".legend").getByRole("button", { name: new RegExp(`^${label} `) }),
    unfold: summary => section.locator("summary", { hasText: summary }).first().click(),
    figures: async () => (await section.locator(".figures p").allTextContents()).join("; "),
    caption: () => section.locator(".map .caption").textContent(),
    status: () => section.locator(".selected").textContent(),
    picture: () => canvas.evaluate(element => element.toDataURL()),
    colourAt: (row, share) => pixel(row, share, ROW_UPPER),
    isPinned: async (row, share) => (await pixel(row, share, PIN))[3] === 255,
    /** The place of the first pixel of a pin. */
    findPin: () => canvas.evaluate((element, [gutter, margin, pitch, pin]) => {
      for (let row = 0; row * pitch < element.height; row++) {
        const { data } = element.getContext("2d").getImageData(gutter, row * pitch + pin + 2, element.width - gutter, 1);
        const x = data.findIndex((value, i) => i % 4 === 3 && value === 255) >> 2;
        if (x >= 0) return [row, (x + 0.5) / (element.width - gutter - margin)];
      }
      return null;
    }, [GUTTER, RIGHT_MARGIN, ROW_PITCH, PIN]),
    pointAt: async (row, share) => page.mouse.move(...(await spot(row, share))).then(tip),
    clickAt: async (row, share) => page.mouse.click(...(await spot(row, share))).then(tip),
    tapAt: async (row, share) => page.touchscreen.tap(...(await spot(row, share))).then(tip),
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return tip();
    },
    chart: title => chartOf(page, section, title, tip),
  };
}

function chartOf(page, section, title, tip) {
  const figure = section.locator("figure", { has: page.getByRole("application", { name: title }) }).first();
  const surface = figure.getByRole("application");
  /** A point some pixels from the left edge, or if negative from the right. */
  const spot = async pixels => {
    await surface.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await surface.boundingBox();
    return [x + (pixels < 0 ? width : 0) + pixels, y + height / 2];
  };
  return {
    figure,
    surface,
    spot,
    note: () => figure.locator(".caption").textContent(),
    frames: async () => (await figure.locator("svg text").allTextContents()).slice(-2).join(" to "),
    pointAt: async pixels => page.mouse.move(...(await spot(pixels))).then(tip),
  };
}

/** Presses Tab until an element has the focus. */
export async function tabTo(page, locator) {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    if (await locator.evaluate(element => element === document.activeElement)) return;
  }
  assert.fail(`Tab does not reach ${locator}`);
}

/** Puts fingers down at a point, each some pixels to its side, and slides them to other such distances. */
export async function slide(page, [x, y], from, to) {
  const session = await page.context().newCDPSession(page);
  const fingers = share => from.map((start, id) => ({ id, x: x + start + share * (to[id] - start), y }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(0) });
  for (const share of [0.5, 1]) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(share) });
    await drawn(page);
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function changeTheme(page, colorScheme) {
  await page.emulateMedia({ colorScheme });
  await drawn(page);
}

/** Fails if, with everything unfolded, anything reaches past the window's sides. */
export async function assertFits(page, width) {
  const outside = await page.evaluate(limit => {
    document.querySelectorAll("details").forEach(details => (details.open = true));
    return [...document.querySelectorAll("body *")]
      .filter(element => element.getBoundingClientRect().right > limit || element.getBoundingClientRect().left < 0)
      .map(element => element.tagName)
      .concat(document.documentElement.scrollWidth > limit ? ["the page"] : []);
  }, width);
  assert.ok(outside.length === 0, `wider than the window: ${outside.slice(0, 5)}`);
}
