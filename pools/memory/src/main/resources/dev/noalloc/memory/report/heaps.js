// The heaps as the page shows them. The report lists the two ends of a stack apart, and here they are one heap,
// since they share their memory and the low end counts the assets of both.

/** Each heap has `ends`: the one or two heaps of the report that it stands for. */
function heapsOf(listed) {
  const heaps = [];
  for (let i = 0; i < listed.length; i++) {
    heaps.push(listed[i].kind === "stack" ? joinEnds(listed[i], listed[++i]) : { ...listed[i], ends: [listed[i]] });
  }
  return heaps;
}

const wasUsed = ({ stats }) => stats.peakLiveBytes > 0 || stats.liveBlocks > 0;

/** The ends that have a peak and a history worth showing, each with the words that tell it from the other. */
function usedEnds({ ends }) {
  const [low, opposite] = ends;
  if (!opposite || !wasUsed(opposite)) return [{ ...low, which: "" }];
  return [{ ...low, which: ", low end" }, { ...opposite, which: ", opposite end" }].filter(wasUsed);
}

function joinEnds(low, opposite) {
  const ends = [low, opposite];
  const total = key => sum(ends.map(end => end.stats[key]));
  const tags = new Map();
  for (const use of ends.flatMap(end => end.tags)) {
    const other = tags.get(use.tag);
    // The two peaks of a tag need not have fallen together, so it has none.
    tags.set(use.tag, other ? { tag: use.tag, liveBlocks: use.liveBlocks + other.liveBlocks, liveBytes: use.liveBytes + other.liveBytes } : use);
  }
  const regions = ends.flatMap(end => end.regions);
  return {
    ...low,
    ends,
    stats: { ...low.stats, liveBlocks: total("liveBlocks"), liveBytes: total("liveBytes") },
    tags: [...tags.values()],
    regions: regions.slice(0, 1).map(region => ({ ...region, blocks: mergeBlocks(regions.map(each => each.blocks)) })),
  };
}

function mergeBlocks(lists) {
  const column = key => [].concat(...lists.map(blocks => blocks[key]));
  const offset = column("offset");
  const order = [...offset.keys()].sort((a, b) => offset[a] - offset[b]);
  return Object.fromEntries(Object.keys(lists[0]).map(key => {
    const values = column(key);
    return [key, order.map(i => values[i])];
  }));
}
