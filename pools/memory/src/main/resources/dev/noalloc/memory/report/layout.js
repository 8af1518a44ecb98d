// One heap's regions laid end to end, and the search for what lies where. A position is in bytes from the start.
class Layout {
  constructor(heap) {
    this.total = 0;
    this.regions = heap.regions.map(region => {
      const ends = [region.blocks, region.slabs, region.holes, region.tails].map(({ offset, bytes }) => highest(offset.map((at, i) => at + bytes[i])));
      const placed = { ...region, base: this.total };
      this.total += Math.max(...ends, heap.kind === "stack" ? heap.stats.budgetBytes : 1);
      return placed;
    });
  }

  /** Visits the extents of one kind that overlap a stretch, in order. An empty block counts as one byte. */
  each(kind, from, to, visit) {
    for (const region of this.regions) {
      const { offset, bytes } = region[kind];
      for (let i = firstThatMayReach(region[kind], from - region.base); i < offset.length && region.base + offset[i] < to; i++) {
        const start = region.base + offset[i];
        const end = start + (bytes[i] || 1);
        if (end > from) visit(region, i, start, end);
      }
    }
  }

  /** The extent of these kinds in a stretch that scores highest, or null. A score of -Infinity rules one out. */
  best(kinds, from, to, score) {
    let [best, most] = [null, -Infinity];
    for (const kind of kinds) {
      this.each(kind, from, to, (region, i, start, end) => {
        const points = score(region, i, start, end);
        if (points > most) [best, most] = [{ kind, region, i, start, end }, points];
      });
    }
    return best;
  }

  /** The nearest extent that starts after a position (direction 1) or ends before it (-1), of those that `accept` takes. */
  next(kinds, at, direction, accept) {
    // The stretch doubles, so that the cost follows the distance and not the size of the heap.
    for (let reach = 1024; ; reach *= 2) {
      const [from, to] = direction > 0 ? [at, at + reach] : [at - reach, at];
      const found = this.best(kinds, from, to, (region, i, start, end) => {
        const distance = direction > 0 ? start - at : at - end;
        return distance >= 0 && accept(region, i) ? -distance : -Infinity;
      });
      if (found || reach > this.total) return found;
    }
  }
}

/** The index from which extents in address order can reach an offset. */
function firstThatMayReach({ offset, bytes }, at) {
  let low = 0;
  for (let high = offset.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (offset[middle] > at) high = middle;
    else low = middle + 1;
  }
  // Empty blocks can share an offset with the block that covers it, on either side.
  while (low > 0 && (bytes[--low] === 0 || offset[low - 1] === offset[low]));
  return low;
}
