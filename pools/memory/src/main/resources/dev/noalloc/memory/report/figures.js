// A heap's figures, each with a line that says what it means.
function figure(value, label, meaning, high = false) {
  return html("div", { className: high ? "high" : "" }, html("p", {}, html("b", {}, value), ` ${label}`), html("small", {}, meaning));
}

function peakFigure({ kind, stats, which }) {
  const meaning = kind === "frame" ? "The most that one frame used, with padding and spills." : "The most that was ever live.";
  return figure(size(stats.peakLiveBytes), `peak${which}`, meaning);
}

function generalFigures({ stats, regions }) {
  return [
    figure(size(stats.freeBytes), "free", "Reserved and in no block or slab."),
    figure(size(stats.largestFreeRangeBytes), "largest free range", "The most that fits without growing."),
    figure(size(stats.holeBytes), `in ${count(stats.holes, "hole")}`, "Free, with something in use above."),
    figure(size(highest(regions.map(region => highest(region.holes.bytes)))), "largest hole", "The most that fits in one hole."),
    figure(size(stats.slabFreeBytes), "in free cells", "Only for small blocks of one size."),
    figure(percent(stats.fragmentation), "fragmentation", "Free, but not in the largest range.", stats.fragmentation >= 0.5),
    figure(percent(stats.waste), "waste", "Share lost to holes and free cells.", stats.waste >= 0.25),
  ];
}

function stackFigures({ stats, ends: [low, opposite] }) {
  return [
    figure(size(stats.freeBytes), "free", "The room between the two ends."),
    figure(size(low.usedBytes), "at the low end", "From the bottom, with padding."),
    figure(size(opposite.usedBytes), "at the opposite end", "From the top, with padding."),
  ];
}

function frameFigures({ stats }) {
  return [
    figure(size(stats.freeBytes), "free", "What is left of this frame's share."),
    figure(number(stats.spills), stats.spills === 1 ? "spill" : "spills", "Requests that overflowed the share.", stats.spills > 0),
  ];
}

function figures(heap) {
  const ofKind = { stack: stackFigures, frame: frameFigures }[heap.kind] ?? generalFigures;
  return html("div", { className: "figures" },
    figure(size(heap.stats.liveBytes), `live in ${count(heap.stats.liveBlocks, "block")}`, "Asked for and not yet freed."),
    ...usedEnds(heap).map(peakFigure),
    ...ofKind(heap));
}
