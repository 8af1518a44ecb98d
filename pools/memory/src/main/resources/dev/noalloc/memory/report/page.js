// The page: for each heap that has been used, its figures, map, legend, charts and blame.
const LEGEND_TAGS = 16;
const OPEN_CULPRITS = 6;
const PLOT = { left: 50, right: 372, top: 8, bottom: 96 };

function figures({ kind, stats, blame }) {
  const figure = (value, label, high) => html("div", { className: high ? "high" : "" }, html("b", {}, value), html("span", {}, label));
  return html("div", { className: "figures" },
    figure(size(stats.liveBytes), `live in ${count(stats.liveBlocks, "block")}`),
    figure(size(stats.peakLiveBytes), "peak"),
    figure(size(stats.freeBytes), "free"),
    ...(blame ? [
      figure(size(stats.largestFreeRangeBytes), "largest free range"),
      figure(size(stats.holeBytes), `in ${count(stats.holes, "hole")}`),
      figure(size(stats.slabFreeBytes), "in free cells"),
      figure(percent(stats.fragmentation), "fragmentation", stats.fragmentation >= 0.5),
      figure(percent(stats.waste), "waste", stats.waste >= 0.25),
    ] : []),
    kind === "frame" ? figure(number(stats.spills), "spills", stats.spills > 0) : null);
}

function legend(heap, map) {
  const sum = key => heap.tags.reduce((total, use) => total + use[key], 0);
  const untagged = { tag: UNTAGGED, liveBlocks: heap.stats.liveBlocks - sum("liveBlocks"), liveBytes: heap.stats.liveBytes - sum("liveBytes") };
  const live = [...heap.tags, untagged].filter(use => use.liveBlocks > 0).sort((a, b) => b.liveBytes - a.liveBytes);
  const blamed = new Set(heap.blame?.culprits.slice(0, OPEN_CULPRITS).map(culprit => culprit.tag));
  const shown = live.filter((use, rank) => rank < LEGEND_TAGS || blamed.has(use.tag));
  const press = () => buttons.forEach((button, i) => (button.ariaPressed = shown[i].tag === map.marked));
  const buttons = shown.map(use => {
    const button = html("button", { className: "name" }, swatch(colour(use.tag)), tagName(use.tag), html("span", { className: "muted" }, size(use.liveBytes)));
    button.onclick = () => {
      map.marked = map.marked === use.tag ? null : use.tag;
      press();
      map.draw();
    };
    onHover(button, () => [
      count(use.liveBlocks, "block") + (use.tag === UNTAGGED ? "" : `, peak ${size(use.peakLiveBytes)}`),
      "Select a tag to draw its blocks at full height, however small.",
    ]);
    return button;
  });
  press();
  const key = (name, words) => html("span", {}, swatch(`var(--${name})`), words);
  return html("div", { className: "legend" }, ...buttons,
    live.length > shown.length ? html("span", {}, `and ${count(live.length - shown.length, "more tag")}`) : null,
    key("hole", "hole"), key("cells", "free cells"), key("untouched", "free end, padding"));
}

/** A chart with a scale from 0 to top, labels below, and details for the slot of `slots` under the pointer. */
function chart(title, note, top, format, labels, slots, describe, shapes) {
  const grid = [0, 0.5, 1].flatMap(share => {
    const y = PLOT.bottom - share * (PLOT.bottom - PLOT.top);
    return [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y, stroke: "var(--line)" }),
      svg("text", { x: PLOT.left - 6, y: y + 3.5, "text-anchor": "end" }, format(share * top)),
    ];
  });
  const below = labels.map(([x, anchor, text]) => svg("text", { x, y: PLOT.bottom + 14, "text-anchor": anchor }, text));
  const picture = svg("svg", { viewBox: "0 0 376 114", role: "img", "aria-label": title }, ...grid, ...shapes, ...below);
  onHover(picture, event => {
    const box = picture.getBoundingClientRect();
    const share = (((event.clientX - box.left) * 376) / box.width - PLOT.left) / (PLOT.right - PLOT.left);
    return share < 0 || share >= 1 ? [] : describe(Math.floor(share * slots));
  });
  return html("div", {}, html("h3", {}, title, ...note), picture);
}

function timeChart(title, frames, top, format, series) {
  const x = i => PLOT.left + (i / (frames.length - 1)) * (PLOT.right - PLOT.left);
  const shapes = series.flatMap(({ values, style, filled }) => {
    const points = values.map((value, i) => `${x(i)},${PLOT.bottom - (value / top) * (PLOT.bottom - PLOT.top)}`).join(" ");
    const area = svg("polygon", { points: `${PLOT.left},${PLOT.bottom} ${points} ${PLOT.right},${PLOT.bottom}`, fill: style, opacity: 0.14 });
    return [...(filled ? [area] : []), svg("polyline", { points, fill: "none", stroke: style, "stroke-width": 1.4, "stroke-linejoin": "round" })];
  });
  return chart(title, series.map(({ name, style }) => html("small", {}, swatch(style), name)), top, format,
    [[PLOT.left, "start", `frame ${number(frames[0])}`], [PLOT.right, "end", number(frames.at(-1))]], frames.length,
    i => [`frame ${number(frames[i])}`, ...series.map(({ name, values }) => `${name} ${format(values[i])}`)], shapes);
}

function histogram(sizes) {
  const bars = [];
  for (let from = sizes[0].fromBytes; from <= sizes.at(-1).fromBytes; from *= 2) {
    bars.push(sizes.find(bar => bar.fromBytes === from) ?? { fromBytes: from, holes: 0, bytes: 0 });
  }
  const top = 2 * Math.ceil(Math.max(...bars.map(bar => bar.holes)) / 2);
  const pitch = (PLOT.right - PLOT.left) / bars.length;
  const width = Math.min(40, pitch * 0.8);
  const centre = i => PLOT.left + (i + 0.5) * pitch;
  const shapes = bars.map((bar, i) => {
    const height = bar.holes === 0 ? 0 : Math.max(1.5, (bar.holes / top) * (PLOT.bottom - PLOT.top));
    return svg("rect", { x: centre(i) - width / 2, y: PLOT.bottom - height, width, height, fill: "var(--alarm)", opacity: 0.6 });
  });
  const every = Math.ceil(bars.length / 6);
  const labels = bars.map((bar, i) => [centre(i), "middle", size(bar.fromBytes)]).filter((_, i) => i % every === 0);
  return chart("Holes by size", [], top, number, labels, bars.length,
    i => [`${size(bars[i].fromBytes)} to under ${size(2 * bars[i].fromBytes)}`, `${count(bars[i].holes, "hole")}, ${size(bars[i].bytes)}`], shapes);
}

function charts({ history, holeSizes, blame }) {
  const parts = [];
  if (history?.frame.length > 1) {
    const series = [{ name: "live", values: history.liveBytes, style: "var(--blue)", filled: true }];
    if (blame) series.push({ name: "reserved", values: history.reservedBytes, style: "var(--muted)" });
    const top = series.flatMap(({ values }) => values).reduce((a, b) => Math.max(a, b), 2);
    parts.push(timeChart("Use", history.frame, top, size, series));
    if (blame) {
      parts.push(timeChart("Free memory", history.frame, 1, percent, [
        { name: "fragmentation", values: history.fragmentation, style: "var(--alarm)" },
        { name: "waste", values: history.waste, style: "#d98a12", filled: true },
      ]));
    }
  }
  if (holeSizes.length > 0) parts.push(histogram(holeSizes));
  return parts.length > 0 ? html("div", { className: "charts" }, ...parts) : null;
}

function table(headings, rows) {
  const row = (cell, cells) => html("tr", {}, ...cells.map(content => html(cell, {}, ...[content].flat())));
  return html("table", {}, row("th", headings), ...rows.map(cells => row("td", cells)));
}

function blameList({ culprits, walls, advice }, map) {
  const named = tag => [swatch(colour(tag)), html("span", { className: "name" }, tagName(tag))];
  const ages = groups => groups.map(({ youngestFrames: young, oldestFrames: old, blocks }) =>
    `${number(blocks)}\u00a0aged\u00a0${young === old ? "" : `${number(young)}\u2013`}${number(old)}`).join(", ") || "unknown";
  const culpritTable = some => table(["Tag", "Gain", "Range opened", "Blocks", "Their size", "Other blocks", "Ages in frames"],
    some.map(culprit => [
      named(culprit.tag),
      [html("i", { className: "bar", style: `width:${(90 * culprit.gainBytes) / culprits[0].gainBytes}px` }), size(culprit.gainBytes)],
      size(culprit.opensBytes), number(culprit.blocks), size(culprit.bytes), number(culprit.otherBlocks), ages(culprit.ages),
    ]));
  const wallTable = () => table(["Largest block's tag", "Gain", "Range opened", "Blocks", "Thickness", "Age in frames", "Largest block"],
    walls.map(wall => [
      named(wall.tag), size(wall.gainBytes), size(wall.opensBytes), number(wall.blocks), size(wall.bytes),
      wall.ageFrames < 0 ? "unknown" : number(wall.ageFrames), html("button", { onclick: () => map.showWall(wall) }, wall.handle),
    ]));
  const folded = (summary, content, open) => html("details", { open }, html("summary", {}, summary), content);
  const adviceList = some => html("ul", {}, ...some.map(({ text }) => html("li", {}, text)));
  const more = (items, noun, open, render) => (items.length > open ? folded(count(items.length - open, `more ${noun}`), render(items.slice(open))) : null);
  return html("div", { className: "blame" },
    html("h3", {}, "Blame", html("small", {}, "who keeps free memory apart, by the free memory that their removal would join")),
    culprits.length > 0 ? culpritTable(culprits.slice(0, OPEN_CULPRITS)) : html("p", { className: "muted" }, "No tag does."),
    more(culprits, "tag", OPEN_CULPRITS, culpritTable),
    advice.length > 0 ? adviceList(advice.slice(0, 3)) : null,
    more(advice, "suggestion", 3, adviceList),
    walls.length > 0 ? folded("The worst single walls", wallTable(), culprits[0]?.tag === UNTAGGED) : null);
}

function heapSection(heap, maps) {
  const map = new HeapMap(heap);
  maps.push(map);
  const budget = `${heap.kind} heap of ${size(heap.stats.budgetBytes)}${heap.kind === "frame" ? " a frame" : ""}`;
  return html("section", {}, html("h2", {}, heap.name, html("small", {}, budget)), figures(heap), map.element,
    legend(heap, map), charts(heap), heap.blame ? blameList(heap.blame, map) : null);
}

function page() {
  const wasUsed = ({ stats }) => stats.peakLiveBytes > 0 || stats.liveBlocks > 0;
  const wasted = ({ stats }) => stats.holeBytes + stats.slabFreeBytes;
  const used = report.heaps.filter(wasUsed).sort((a, b) => wasted(b) - wasted(a));
  const unused = report.heaps.filter(heap => !wasUsed(heap)).map(heap => heap.name);
  const live = used.reduce((total, heap) => total + heap.stats.liveBytes, 0);
  const maps = [];
  document.title = `${report.title}: heap map`;
  document.querySelector("main").append(
    html("h1", {}, report.title),
    html("p", { className: "muted name" }, `Frame ${number(report.frame)}: ${size(live)} live in ${count(used.length, "heap")}.`,
      unused.length > 0 ? ` Never used: ${unused.join(", ")}.` : null),
    ...used.map(heap => heapSection(heap, maps)));
  onresize = () => maps.forEach(map => map.draw());
  onresize();
}

page();
