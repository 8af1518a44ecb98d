// A heap's blame: the culprits, the advice and the worst walls.
const OPEN_CULPRITS = 6;
const OPEN_ADVICE = 3;

/** Each cell carries its heading, for a window too narrow for columns. */
function table(headings, rows) {
  const cell = (content, i) => {
    const element = html("td", {}, ...[content].flat());
    element.dataset.heading = headings[i];
    return element;
  };
  return html("table", {}, html("tr", {}, ...headings.map(heading => html("th", {}, heading))), ...rows.map(cells => html("tr", {}, ...cells.map(cell))));
}

function culpritTable(culprits, mostGain, uses, map) {
  const ages = groups => groups.map(({ youngestFrames: young, oldestFrames: old, blocks }) =>
    `${number(blocks)}\u00a0aged\u00a0${young === old ? "" : `${number(young)}\u2013`}${number(old)}`).join(", ") || "unknown";
  return table(["Tag", "Gain", "Range opened", "Blocks", "Their size", "Other blocks", "Ages in frames"], culprits.map(culprit => {
    // Another thread can free a shared heap's blocks between the blame and the totals.
    const use = uses.find(({ tag }) => tag === culprit.tag) ?? { tag: culprit.tag, liveBlocks: 0, liveBytes: 0 };
    return [
      map.selector(tagSelection(use), [swatch(colour(use.tag)), tagName(use.tag)], () => map.reveal(map.total)),
      [html("i", { className: "bar", style: `width:${(90 * culprit.gainBytes) / mostGain}px` }), size(culprit.gainBytes)],
      size(culprit.opensBytes), number(culprit.blocks), size(culprit.bytes), number(culprit.otherBlocks), ages(culprit.ages),
    ];
  }));
}

function wallSelection(wall) {
  return {
    key: wall,
    words: `Selected the wall in region ${wall.region} at offset ${number(wall.offset)}: ${size(wall.bytes)} in ${count(wall.blocks, "block")}`,
    has: ({ region, blocks }, i) => region === wall.region && blocks.offset[i] >= wall.offset && blocks.offset[i] < wall.offset + Math.max(1, wall.bytes),
  };
}

function wallTable(walls, map) {
  return table(["Largest block's tag", "Gain", "Range opened", "Blocks", "Thickness", "Age in frames", "Largest block"], walls.map(wall => [
    [swatch(colour(wall.tag)), html("span", { className: "name" }, tagName(wall.tag))],
    size(wall.gainBytes), size(wall.opensBytes), number(wall.blocks), size(wall.bytes),
    wall.ageFrames < 0 ? "unknown" : number(wall.ageFrames),
    map.selector(wallSelection(wall), [`Show ${wall.handle}`], () => map.reveal(3 * wall.opensBytes)),
  ]));
}

function blameList({ culprits, walls, advice }, uses, map) {
  const culpritList = some => culpritTable(some, culprits[0].gainBytes, uses, map);
  const adviceList = some => html("ul", {}, ...some.map(({ text }) => html("li", {}, text)));
  const more = (items, noun, open, render) => (items.length > open ? folded(count(items.length - open, `more ${noun}`), render(items.slice(open))) : null);
  return html("div", { className: "blame" },
    html("h3", {}, "Blame"),
    html("p", { className: "caption" }, culprits.length === 0
      ? "No tag keeps free memory apart."
      : "Who keeps free memory apart. Without these blocks, and the other blocks in the same walls, a range would open. The gain is the free memory that this joins."),
    culprits.length > 0 ? culpritList(culprits.slice(0, OPEN_CULPRITS)) : null,
    more(culprits, "tag", OPEN_CULPRITS, culpritList),
    advice.length > 0 ? adviceList(advice.slice(0, OPEN_ADVICE)) : null,
    more(advice, "suggestion", OPEN_ADVICE, adviceList),
    walls.length > 0 ? folded("The worst walls: runs of blocks with free memory on both sides", wallTable(walls, map), culprits[0]?.tag === UNTAGGED) : null);
}
