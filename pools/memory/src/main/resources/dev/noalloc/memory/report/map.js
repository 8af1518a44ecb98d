// One heap's regions laid end to end and wrapped into rows. Each column of pixels stands for a stretch of bytes, and
// is filled from the bottom by the share of it that is live. Drawing is one pass over what is in view.
const ROW_HEIGHT = 20;
const ROW_PITCH = 24;
const GUTTER = 64;
const ZOOM = 8;

/** The first of some extents in address order that ends above an offset. */
function firstAbove({ offset, bytes }, at) {
  let low = 0;
  for (let high = offset.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (offset[middle] + bytes[middle] > at) high = middle;
    else low = middle + 1;
  }
  return low;
}

class HeapMap {
  constructor(heap) {
    this.total = 0;
    this.regions = heap.regions.map(region => {
      const parts = [region.blocks, region.slabs, region.holes, region.tails].filter(part => part.offset.length > 0);
      const start = Math.min(...parts.map(part => part.offset[0]));
      const end = Math.max(...parts.map(part => part.offset.at(-1) + part.bytes.at(-1)));
      const placed = { ...region, at: this.total, base: this.total - start };
      this.total += end - start;
      return placed;
    });
    const empty = this.total === 0;
    this.total = Math.max(this.total, 1);
    this.rows = heap.blame && heap.stats.liveBlocks > 0 ? 8 : 2;
    // The first culprit is marked from the start, unless there is so much of it that it would hide the rest.
    const culprit = heap.tags.find(use => use.tag === heap.blame?.culprits[0]?.tag);
    this.marked = culprit?.liveBlocks <= 1000 && culprit.liveBytes <= this.total / 20 ? culprit.tag : null;
    this.canvas = html("canvas", { role: "img", ariaLabel: `Map of heap ${heap.name}` });
    this.caption = html("span");
    this.out = html("button", { onclick: () => this.show(this.from + this.span / 2, this.span * ZOOM) }, "Zoom out");
    this.lower = html("button", { onclick: () => this.show(this.from, this.span) }, "Lower");
    this.higher = html("button", { onclick: () => this.show(this.from + this.span, this.span) }, "Higher");
    this.element = html("div", { hidden: empty }, html("div", { className: "toolbar" }, this.caption, this.lower, this.higher, this.out), this.canvas);
    this.from = 0;
    this.span = this.total;
    this.canvas.onclick = event => this.pointed(event) !== null && this.show(this.pointed(event), this.span / ZOOM);
    onHover(this.canvas, event => this.describe(this.pointed(event)));
  }

  show(centre, span) {
    this.span = Math.min(this.total, Math.max(span, 1024));
    this.from = Math.max(0, Math.min(centre - this.span / 2, this.total - this.span));
    this.draw();
  }

  showWall(wall) {
    const region = this.regions.find(each => each.region === wall.region);
    this.show(region.base + wall.offset + wall.bytes / 2, 4 * wall.opensBytes);
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  /** Visits the extents of one kind that overlap a stretch of the map. */
  each(kind, from, to, visit) {
    for (const region of this.regions) {
      const { offset, bytes } = region[kind];
      for (let i = firstAbove(region[kind], from - region.base); i < offset.length && region.base + offset[i] < to; i++) {
        visit(region, i, region.base + offset[i], bytes[i]);
      }
    }
  }

  /** For each column of pixels, the share that each kind covers, the tag with most of it, and whether it is marked. */
  measure(columns) {
    const shares = {};
    const tags = new Int32Array(columns);
    const lead = new Float32Array(columns);
    const marks = new Uint8Array(columns);
    for (const kind of ["blocks", "holes", "slabs"]) {
      const share = (shares[kind] = new Float32Array(columns));
      this.each(kind, this.from, this.from + this.span, (region, i, at, bytes) => {
        let left = Math.max(0, (at - this.from) / this.step);
        let right = Math.min(columns, (at + bytes - this.from) / this.step);
        // Blocks that are wide enough keep a light edge, so that neighbours of one tag can be told apart.
        if (kind === "blocks" && right - left >= 6) [left, right] = [Math.floor(left), Math.floor(right) - 1];
        for (let x = Math.floor(left); x < right; x++) {
          const part = Math.min(right, x + 1) - Math.max(left, x);
          share[x] += part;
          if (kind !== "blocks") continue;
          const tag = region.blocks.tag[i];
          if (tag === this.marked) marks[x] = 1;
          lead[x] += tag === tags[x] ? part : -part;
          if (lead[x] < 0) {
            tags[x] = tag;
            lead[x] = -lead[x];
          }
        }
      });
    }
    return { ...shares, tags, marks };
  }

  draw() {
    if (this.element.hidden) return;
    const width = this.canvas.clientWidth;
    this.width = Math.max(1, width - GUTTER);
    this.step = this.span / (this.rows * this.width);
    const scale = Math.ceil(devicePixelRatio);
    this.canvas.width = width * scale;
    this.canvas.height = this.rows * ROW_PITCH * scale;
    const pen = this.canvas.getContext("2d");
    pen.scale(scale, scale);
    const paint = (column, style, from, height) => {
      pen.fillStyle = style;
      pen.fillRect(GUTTER + (column % this.width), Math.floor(column / this.width) * ROW_PITCH + from, 1, height);
    };
    const [hole, cells, untouched, ink] = ["hole", "cells", "untouched", "ink"].map(themed);
    const { blocks, holes, slabs, tags, marks } = this.measure(this.rows * this.width);
    for (let x = 0; x < blocks.length; x++) {
      paint(x, holes[x] > 0 && holes[x] >= slabs[x] - blocks[x] ? hole : slabs[x] > 0 ? cells : untouched, 0, ROW_HEIGHT);
      const live = blocks[x] > 0 ? Math.min(ROW_HEIGHT, Math.max(1, Math.round(blocks[x] * ROW_HEIGHT))) : 0;
      paint(x, colour(tags[x]), ROW_HEIGHT - live, live);
      if (marks[x]) paint(x, colour(this.marked), 0, ROW_HEIGHT);
    }
    for (const { at } of this.regions) {
      if (at > this.from && at < this.from + this.span) paint(Math.floor((at - this.from) / this.step), ink, 0, ROW_PITCH - 1);
    }
    pen.fillStyle = themed("muted");
    pen.font = "11px system-ui, sans-serif";
    pen.textAlign = "right";
    const zoomed = this.span < this.total;
    for (let row = 0; row < this.rows; row++) {
      const label = size((row * this.span) / this.rows);
      pen.fillText(zoomed ? `+${label}` : label, GUTTER - 8, row * ROW_PITCH + 14);
    }
    const scope = zoomed ? `${size(this.span)} from ${size(this.from)}` : `${size(this.total)} in ${count(this.regions.length, "region")}`;
    this.caption.textContent = `${scope}, ${this.step < 1 ? "under 1 B" : size(this.step)} to a pixel. Point for details, click to zoom.`;
    this.out.disabled = !zoomed;
    this.lower.disabled = this.from <= 0;
    this.higher.disabled = this.from + this.span >= this.total;
  }

  /** Where the stretch under the pointer begins, or null. */
  pointed({ offsetX, offsetY }) {
    const row = Math.min(this.rows - 1, Math.floor(offsetY / ROW_PITCH));
    return offsetX < GUTTER ? null : this.from + (row * this.width + Math.floor(offsetX) - GUTTER) * this.step;
  }

  describe(at) {
    if (at === null) return [];
    const found = kind => {
      const all = [];
      this.each(kind, at, at + this.step, (region, i, _, bytes) => all.push({ region, i, bytes, tag: region[kind].tag?.[i] }));
      return all.sort((a, b) => (b.tag === this.marked) - (a.tag === this.marked) || b.bytes - a.bytes);
    };
    const place = (kind, { region, i }) => `region ${region.region}, offset ${number(region[kind].offset[i])}`;
    const blocks = found("blocks");
    if (blocks.length > 0) {
      const { region, i, tag, bytes } = blocks[0];
      const age = region.blocks.ageFrames[i];
      return [
        tagName(tag),
        `block of ${size(bytes)}${age < 0 ? "" : `, ${count(age, "frame")} old`}`,
        place("blocks", blocks[0]),
        ...(blocks.length > 1 ? [`and ${count(blocks.length - 1, "more block")} in this pixel`] : []),
      ];
    }
    for (const [kind, words] of [["holes", "hole of"], ["slabs", "free cells in a slab of"], ["tails", "free end of"]]) {
      const [extent] = found(kind);
      if (extent) return [`${words} ${size(extent.bytes)}`, place(kind, extent)];
    }
    return ["padding"];
  }
}

