// A map's legend: a button for every tag, largest first, and the colours of free memory.
const OPEN_TAGS = 16;

/** The totals of each tag that a heap has seen, and of its untagged blocks if it has any. */
function tagUses({ tags, stats }) {
  const rest = key => stats[key] - sum(tags.map(use => use[key]));
  const untagged = { tag: UNTAGGED, liveBlocks: rest("liveBlocks"), liveBytes: Math.max(0, rest("liveBytes")) };
  return [...tags, ...(untagged.liveBlocks > 0 ? [untagged] : [])].sort((a, b) => b.liveBytes - a.liveBytes || b.liveBlocks - a.liveBlocks);
}

function tagSelection({ tag, liveBlocks, liveBytes, peakLiveBytes }) {
  const peak = peakLiveBytes === undefined ? "" : `, peak ${size(peakLiveBytes)}`;
  return {
    key: tag,
    words: `Selected ${tagName(tag)}: ${size(liveBytes)} in ${count(liveBlocks, "block")}${peak}`,
    has: (region, i) => region.blocks.tag[i] === tag,
  };
}

function legend(uses, map) {
  const button = use =>
    map.selector(tagSelection(use), [swatch(colour(use.tag)), tagName(use.tag), " ", html("span", { className: "muted" }, size(use.liveBytes))]);
  const open = uses.slice(0, OPEN_TAGS).filter(use => use.liveBlocks > 0);
  const key = (name, words) => html("span", {}, swatch(`var(--${name})`), words);
  const first = html("div", { className: "legend" }, ...open.map(button),
    key("hole", "hole"), key("cells", "free cells"), key("untouched", "free end, padding"));
  // However many tags there are, this list scrolls in a box of its own, so that the map stays in sight.
  const rest = html("div", { className: "legend more" });
  uses.slice(open.length).forEach(use => rest.append(button(use)));
  return html("div", {}, first, uses.length > open.length ? folded(count(uses.length - open.length, "more tag"), rest) : null, map.status);
}
