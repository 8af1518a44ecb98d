// The page: for each heap that has been used, its figures, map, legend, charts and blame.
function heapSection(heap, map) {
  const budget = `${heap.kind} heap of ${size(heap.stats.budgetBytes)}${heap.kind === "frame" ? " a frame" : ""}`;
  const uses = tagUses(heap);
  return html("section", {}, html("h2", {}, heap.name, " ", html("small", {}, budget)), figures(heap), map.element,
    legend(uses, map), charts(heap), heap.blame ? blameList(heap.blame, uses, map) : null);
}

function page() {
  const heaps = heapsOf(report.heaps);
  const wasted = ({ stats }) => stats.holeBytes + stats.slabFreeBytes;
  const used = heaps.filter(heap => heap.ends.some(wasUsed)).sort((a, b) => wasted(b) - wasted(a));
  const unused = heaps.filter(heap => !used.includes(heap)).map(heap => heap.name);
  const live = sum(used.map(heap => heap.stats.liveBytes));
  const maps = used.map(heap => new HeapMap(heap));
  document.title = `${report.title}: heap map`;
  document.querySelector("main").prepend(
    html("h1", {}, report.title),
    html("p", { className: "muted name" }, `Frame ${number(report.frame)}: ${size(live)} live in ${count(used.length, "heap")}.`,
      unused.length > 0 ? ` Never used: ${unused.join(", ")}.` : null));
  document.querySelector("main").append(...used.map((heap, i) => heapSection(heap, maps[i])));
  listenToPage(maps);
}

page();
