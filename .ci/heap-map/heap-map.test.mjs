// Uses the pages that Pages.java writes, as a person would.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, assertFits, changeTheme, heapOf, inspect, slide, tabTo } from "./browser.mjs";

const BLUE = [0x3f, 0x86, 0xd4, 255];
const AMBER = [0xdd, 0x9a, 0x22, 255];
const MENU = /^menu\nblock of 8 B, 500 frames old\nregion 0, offset 2,621,440$/;
const WHOLE = /^8.0 MiB in 1 region/;

async function loads(world, page) {
  assert.equal(await page.title(), "a game: heap map");
  assert.deepEqual(await world.colourAt(0, 0.5), BLUE, "the map is not drawn");
  const colours = await Promise.all([0, 1, 3, 6].map(row => world.colourAt(row, 0.5)));
  assert.equal(new Set(colours.map(String)).size, 4, "two tags, a hole and the free end look alike");
  assert.match(await world.figures(), /2.0 MiB live in 3 blocks; 6.0 MiB peak; .*2.0 MiB in 2 holes; 1.5 MiB largest hole/);
  for (const figure of await page.locator(".figures > div").allInnerTexts()) {
    assert.match(figure, /\n[A-Z].{15,}\.$/, "a figure is not explained");
  }
}

async function hovers(world, page) {
  assert.match(await world.pointAt(0, 0.5), /^engine\nblock of 1.0 MiB, 500 frames old\nregion 0, offset 0$/);
  assert.match(await world.pointAt(1, 0.5), /^hole of 1.5 MiB\nregion 0, offset 1,048,576$/);
  assert.match(await world.pointAt(2, 0.502), MENU);
  assert.match(await world.pointAt(3, 0.5), /^<\/script><b>texture\nblock of 1.0 MiB/);
  assert.match(await world.pointAt(6, 0.5), /^free end of 4.0 MiB/);
  await page.getByRole("heading", { level: 1 }).hover();
  assert.equal(await world.tip(), "no tip");
}

async function selects(world) {
  const plain = await world.picture();
  await world.tag("menu").click();
  assert.equal(await world.status(), "Selected menu: 8 B in 1 block, peak 8 B");
  assert.ok((await world.colourAt(0, 0.5))[3] < 64, "the other tags are not faded");
  for (const share of [0.4995, 0.5, 0.501]) assert.deepEqual(await world.colourAt(2, share), AMBER);
  assert.ok(await world.isPinned(2, 0.5));
  assert.ok(!(await world.isPinned(2, 0.4)));

  await world.tag("engine").click();
  assert.deepEqual(await world.colourAt(0, 0.5), BLUE);
  assert.ok(!(await world.isPinned(2, 0.5)));
  await world.tag("engine").click();
  assert.ok((await world.picture()) === plain, "a second click does not clear the selection");
}

async function zooms(world, page) {
  const whole = await world.picture();
  assert.ok(await world.button("Zoom out").isDisabled());
  for (const span of ["1.0 MiB", "128 KiB", "16 KiB", "2.0 KiB", "1.0 KiB"]) {
    assert.match(await world.clickAt(2, 0.502), MENU, "the zoom lost the block");
    assert.match(await world.caption(), new RegExp(`^${span} from`));
  }
  assert.deepEqual(await world.colourAt(2, 0.502), AMBER);
  await page.keyboard.press("Escape");
  assert.ok((await world.picture()) === whole, "Escape does not give the first picture");

  await world.clickAt(3, 0.5);
  assert.match(await world.caption(), /^1.0 MiB from 3.1 MiB/);
  await world.button("Lower").click();
  assert.match(await world.caption(), /^1.0 MiB from 2.6 MiB/);
  assert.match(await world.pointAt(1, 0.5), /^hole of 512 KiB/);
  await world.button("Higher").click();
  assert.match(await world.pointAt(1, 0.5), /texture/);
  await world.button("Zoom out").click();
  assert.ok((await world.picture()) === whole, "zooming out does not give the first picture");
}

async function marksAWall(world) {
  await world.unfold("The worst walls");
  await world.button(/^Show 0x/).click();
  assert.equal(await world.status(), "Selected the wall in region 0 at offset 2,621,440: 8 B in 1 block; 1 in view");
  assert.match(await world.tip(), MENU);
  assert.deepEqual(await world.colourAt(...(await world.findPin())), AMBER);
  assert.match(await world.pointAt(...(await world.findPin())), MENU);

  await world.press("Escape");
  assert.match(await world.caption(), WHOLE);
  assert.ok(await world.isPinned(2, 0.5));
  await world.press("Escape");
  assert.equal(await world.findPin(), null);
}

async function showsThePeak(world, page) {
  const use = world.chart("Use");
  assert.match(await use.note(), /Peak 6.0 MiB between the samples of frames 199 and 200$/);
  assert.match(await heapOf(page, "temp").chart("Use").note(), /Peak 4.0 KiB at frame 123$/);

  // The scale runs from 0 to 8 MiB, and from frame 0 to 499.
  const dot = await use.figure.locator(".peak").boundingBox();
  const [bottom, , top] = await Promise.all([0, 1, 2].map(i => use.figure.locator("line").nth(i).boundingBox()));
  const [x, y] = [dot.x + dot.width / 2, dot.y + dot.height / 2];
  assert.ok(Math.abs((x - top.x) / top.width - 200 / 500) < 0.01, "the peak is not at its frame");
  assert.ok(Math.abs((bottom.y - y) / (bottom.y - top.y) - 6 / 8) < 0.02, "the peak is not at its size");
  await page.mouse.click(x + 2, y);
  assert.match(await world.tip(), /^frame 200\nlive 4.0 MiB\nreserved 8.0 MiB\npeak of 6.0 MiB between/);
  assert.match(await use.frames(), /^frame 1[45]\d to 27\d$/);
  await world.press("Escape");

  assert.match(await use.pointAt(-10), /^frame 499\nlive 2.0 MiB/);
  assert.match(await use.pointAt(-2), /^frame 499\n/);
  assert.match(await use.pointAt(50), /^frame 0\n/);
}

async function worksByKeyboard(world, page) {
  await tabTo(page, world.map);
  assert.match(await world.tip(), /^engine/);
  assert.match(await world.press("ArrowRight"), /^hole of 1.5 MiB/);
  assert.match(await world.press("ArrowRight"), MENU);
  assert.match(await world.press("Enter", "+", "+", "+", "+"), MENU);
  assert.deepEqual(await world.colourAt(2, 0.5), AMBER);
  await world.press("-");
  assert.match(await world.caption(), /^8.0 KiB from/);
  assert.match(await world.press("PageDown"), /^hole of 512 KiB/);
  assert.match(await world.press("End"), /^free end/);
  await world.press("Escape");
  assert.match(await world.caption(), WHOLE);
  assert.match(await world.press("Home", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft"), /texture/);

  await tabTo(page, world.tag("menu"));
  await world.press("Space");
  assert.ok(await world.isPinned(2, 0.5));

  const use = world.chart("Use");
  await tabTo(page, use.surface);
  assert.match(await world.tip(), /^frame 200\n/);
  assert.match(await world.press("End", "ArrowLeft"), /^frame 498\n/);
  assert.match(await world.press("Enter"), /^frame 498\n/);
  assert.match(await use.frames(), /^frame 37\d to 49\d$/);
  await tabTo(page, world.chart("Holes by size").surface);
  assert.match(await world.press("ArrowRight"), /^1.0 MiB to under 2.0 MiB\n1 hole, 1.5 MiB$/);
}

async function worksByTouch(world, page) {
  assert.match(await world.tapAt(0, 0.5), /^engine/);
  assert.match(await world.tapAt(2, 0.54), MENU);
  assert.match(await world.caption(), WHOLE);
  assert.match(await world.tapAt(2, 0.54), MENU);
  assert.match(await world.caption(), /^1.0 MiB from/);
  await assertFits(page, 320);
  await world.button("Zoom in").tap();
  assert.match(await world.caption(), /^128 KiB from 2.5 MiB/);
  await world.button("Whole heap").tap();

  await slide(page, await world.spot(3, 0.5), [-20, 20], [-80, 80]);
  assert.match(await world.caption(), /^2.0 MiB from 2.6 MiB/);
  assert.match(await world.tip(), /texture/);

  const use = world.chart("Use");
  await slide(page, await use.spot(-100), [0], [95]);
  assert.match(await world.tip(), /^frame 499\n/);
  await slide(page, await use.spot(-100), [-20, 20], [-40, 40]);
  assert.match(await use.frames(), /^frame 1[45]\d to [34]\d\d$/);
  await page.getByRole("heading", { level: 1 }).tap();
  assert.equal(await world.tip(), "no tip");
}

async function followsTheTheme(world, page) {
  const brightness = ([red, green, blue]) => (red + green + blue) / 3;
  const style = name => world.section.evaluate((element, key) => getComputedStyle(element)[key].match(/\d+/g).map(Number), name);
  const areBright = async () =>
    [await style("backgroundColor"), await world.colourAt(1, 0.5), await world.colourAt(6, 0.5), await style("color")].map(each => brightness(each) > 128);
  assert.deepEqual(await areBright(), [true, true, true, false]);
  await changeTheme(page, "dark");
  assert.deepEqual(await areBright(), [false, false, false, true], "the page is not dark");
}

async function showsRegionsAndARestore(world) {
  assert.match(await world.caption(), /^32 MiB in 4 regions/);
  assert.match(await world.pointAt(4, 0.75), /^level\n.*\nregion 3, offset [23],/);
  await world.unfold("The worst walls");
  await world.button(/^Show 0x/).click();
  assert.match(await world.status(), /^Selected the wall in region 3 at offset 2,064,384: 3.0 MiB in 3 blocks/);
  assert.deepEqual(await world.colourAt(4, 0.6), BLUE);
  assert.ok((await world.colourAt(3, 0.6))[3] < 64, "a block of the wall's tag outside the wall is not faded");

  const use = world.chart("Use");
  assert.match(await use.note(), /Peak 21 MiB at frame 15$/);
  assert.equal(await use.figure.locator(".restore").count(), 1);
  await use.surface.focus();
  assert.match(await world.press("End", "ArrowUp", "ArrowLeft"), /^frame 10\nlive 14 MiB\n.*\nrestored after frame 19$/);
}

async function selectsEveryTag(_, page) {
  const shared = heapOf(page, "<i>shared");
  assert.match(await shared.section.getByRole("heading", { level: 2 }).textContent(), /shared heap of 1.0 MiB$/);
  await shared.unfold("44 more tags");
  assert.equal(await shared.section.locator(".legend button:visible").count(), 60);
  await shared.tag("tag59").click();
  assert.match(await shared.status(), /^Selected tag59: 8 B in 1 block/);
  assert.match(await shared.pointAt(...(await shared.findPin())), /^tag59\nblock of 8 B/);
}

async function showsBothEndsOfAStack(_, page) {
  assert.match(await page.locator("main > p").textContent(), /Never used: persistent, temp, tempJob, idle\.$/);
  const assets = heapOf(page, "assets");
  assert.match(await assets.figures(), /^256 KiB live in 1 block; .* 0 B at the low end; 256 KiB at the opposite end$/);
  assert.match(await assets.pointAt(3, 0.5), /^untagged\nblock of 256 KiB\nregion 0, offset 786,432$/);
  const both = heapOf(page, "both");
  assert.match(await both.figures(), /^384 KiB live in 2 blocks; 256 KiB peak, low end; 128 KiB peak, opposite end; 640 KiB free/);
  assert.match(await both.pointAt(0, 0.5), /^low\n/);
  assert.match(await both.pointAt(3, 0.25), /^free end of 640 KiB/);
  assert.match(await both.pointAt(3, 0.75), /^high\n/);
}

async function copesWithAMillionBlocks(world, page) {
  assert.match(await world.figures(), /in 1,000,000 blocks/);
  await page.evaluate(() => {
    const { each } = Layout.prototype;
    Layout.prototype.each = function (kind, from, to, visit) {
      each.call(this, kind, from, to, (region, i, start, end) => visit(region, i, start, end, globalThis.visits++));
    };
  });
  const assertVisits = async (most, act) => {
    await page.evaluate(() => (globalThis.visits = 0));
    await act();
    const visits = await page.evaluate(() => globalThis.visits);
    assert.ok(visits > 0 && visits < most, `it looked at ${visits} extents`);
  };
  await assertVisits(5_000, async () => assert.match(await world.pointAt(1, 0.5), /and 1\d\d more blocks in this pixel$/));
  await assertVisits(1_100_000, () => world.tag("needle").click());
  const pin = await world.findPin();
  for (let zoom = 0; zoom < 5; zoom++) {
    await assertVisits(200_000, async () => assert.match(await world.clickAt(...pin), /^needle\nblock of 16 B/));
  }
  assert.deepEqual(await world.colourAt(...pin), AMBER);
  assert.match(await world.chart("Use").pointAt(-10), /^up to frame 4,999, highest of up to 16 samples\nlive 23 MiB/);
}

const fits = (_, page) => assertFits(page, 320);

for (const [name, file, device, check] of [
  ["the page draws its map, and states and explains its figures", "game", DESKTOP, loads],
  ["pointing names what is under the pointer", "game", DESKTOP, hovers],
  ["selecting a tag fades the others, and pins a tiny block", "game", DESKTOP, selects],
  ["a zoom keeps the block under the pointer", "game", DESKTOP, zooms],
  ["a wall's button marks it, and Escape shows the whole heap", "game", DESKTOP, marksAWall],
  ["a chart marks the peak, and its first and last points can be pointed at", "game", DESKTOP, showsThePeak],
  ["the keyboard alone reads and zooms", "game", DESKTOP, worksByKeyboard],
  ["fingers read and zoom", "game", PHONE, worksByTouch],
  ["the page follows the theme", "game", DESKTOP, followsTheTheme],
  ["several regions and a restore are shown", "mixed", DESKTOP, showsRegionsAndARestore],
  ["the smallest of a shared heap's many tags can be selected", "mixed", DESKTOP, selectsEveryTag],
  ["a stack is one heap with two ends", "mixed", DESKTOP, showsBothEndsOfAStack],
  ["long names and tables fit in 320 pixels", "mixed", PHONE, fits],
  ["one block in a million can be found, and pointing looks at few", "million", DESKTOP, copesWithAMillionBlocks],
]) {
  test(name, () => inspect(`${file}.html`, device, check));
}

// Each check must fail on a copy of the page that is broken in the way that it looks for.
for (const [fault, device, check, from, to, complaint] of [
  ["a script error", DESKTOP, loads, "\npage();", "\npage(); missing();", /missing is not defined/],
  ["a blank map", DESKTOP, loads, "pen.fillRect(", "void (", /the map is not drawn/],
  ["no fading", DESKTOP, selects, "map.selection ? 0.2 : 1", "1", /not faded/],
  ["a zoom that moves the block", DESKTOP, zooms, "at - share * this.span", "at - this.span / 2", /lost the block/],
  ["a table too wide", PHONE, fits, "@media (max-width: 900px)", "@media (max-width: 0)", /wider than the window/],
]) {
  test(`a page with ${fault} is caught`, async () => {
    const html = readFileSync("game.html", "utf8");
    assert.ok(html.includes(from), `the page no longer has ${from}; break it another way`);
    writeFileSync("broken.html", html.replace(from, to));
    await assert.rejects(inspect("broken.html", device, check), complaint);
  });
}
