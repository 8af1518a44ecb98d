// A heap's map: its layout wrapped into rows, what is selected in it, and what the cursor is on.
const FREE_KINDS = { holes: "hole of", slabs: "free cells in a slab of", tails: "free end of" };

class HeapMap extends Picture {
  constructor(heap) {
    const layout = new Layout(heap);
    const canvas = html("canvas");
    super(`Map of heap ${heap.name}`, canvas, Math.max(layout.total, 1), 1024, 8);
    Object.assign(this, { layout, canvas, selection: null, selectors: [] });
    this.rows = heap.stats.liveBlocks > (heap.blame ? 0 : 100) ? 8 : 4;
    canvas.style.height = `${this.rows * ROW_PITCH}px`;
    this.caption = html("p", { className: "caption" });
    this.status = html("p", { className: "selected name", role: "status" });
    const buttons = this.toolbar(["Lower"], ["Higher"], ["Zoom in"], ["Zoom out"], ["Whole heap", "Whole"]);
    this.element = html("div", { className: "map", hidden: layout.total === 0 },
      this.surface, html("div", { className: "toolbar" }, this.caption, buttons));
  }

  /** The top left corner of a column. */
  corner(column) {
    const row = Math.floor(column / this.rowColumns);
    return { x: GUTTER + column - row * this.rowColumns, y: row * ROW_PITCH + ROW_TOP };
  }

  paint() {
    this.rowColumns = Math.max(1, this.surface.clientWidth - GUTTER - (PIN_WIDTH >> 1));
    this.columns = this.rows * this.rowColumns;
    this.step = this.span / this.columns;
    const inView = paintMap(this);
    const scope = this.zoomed ? `${size(this.span)} from ${size(this.from)}` : `${size(this.total)} in ${count(this.layout.regions.length, "region")}`;
    this.caption.textContent = `${scope}, ${this.step < 1 ? "under 1 B" : size(this.step)} to a pixel`;
    this.status.textContent = this.selection ? `${this.selection.words}${this.zoomed ? `; ${number(inView)} in view` : ""}` : "";
  }

  /** Fades all but some blocks. A selection has a `key` that tells it from others, `words`, and `has(region, i)`. */
  select(selection) {
    if (selection === this.selection) return;
    this.selection = selection;
    this.cursor = null;
    this.selectors.forEach(({ button, key }) => (button.ariaPressed = key === selection?.key));
    this.draw();
  }

  /** A button that turns a selection on and off. */
  selector(selection, content, onSelected) {
    const button = html("button", { className: "name", ariaPressed: false }, ...content);
    button.onclick = () => {
      this.select(this.selection?.key === selection.key ? null : selection);
      if (this.selection) onSelected?.();
    };
    this.selectors.push({ button, key: selection.key });
    return button;
  }

  /** Goes to the first selected block, with `span` bytes around it, and takes the keys. */
  reveal(span) {
    const block = this.layout.next(["blocks"], 0, 1, this.selection.has);
    if (block) this.show((block.start + block.end) / 2, Picture.MIDDLE, span);
    this.moveTo(block && this.cursorOn(block, (block.start + block.end) / 2));
    this.element.scrollIntoView({ block: "nearest" });
    this.surface.focus({ preventScroll: true });
    this.tell();
  }

  /** A cursor on an extent, as near to a position as it can be while its pixel is still on the extent. */
  cursorOn(extent, at) {
    if (!extent) return { at, extent };
    const margin = Math.min(this.step, extent.end - extent.start) / 2;
    return { at: clamp(at, extent.start + margin, extent.end - margin), extent };
  }

  /** What the pixel around a position stands for. */
  extentAt(at, reach = 0) {
    const { layout, step, selection } = this;
    const [from, to] = [at - step / 2, at + step / 2];
    const current = this.cursor?.extent;
    const isCurrent = (region, i) => current?.kind === "blocks" && current.region === region && current.i === i;
    // The block that was named stays named while it is in the pixel, so that a zoom does not swap it for a neighbour.
    const inPixel = accept => layout.best(["blocks"], from, to, (region, i, start, end) =>
      !accept(region, i) ? -Infinity : isCurrent(region, i) ? Infinity : end - start);
    const tinyNearby = accept => layout.best(["blocks"], Math.max(this.from, from - reach * step), Math.min(this.from + this.span, to + reach * step),
      (region, i, start, end) => (accept(region, i) && end - start < reach * step ? -Math.abs((start + end) / 2 - at) : -Infinity));
    const block = (selection && (inPixel(selection.has) ?? tinyNearby(selection.has))) ?? inPixel(() => true);
    if (block) return block;
    const free = layout.best(Object.keys(FREE_KINDS), from, to, (region, i, start, end) => Math.min(end, to) - Math.max(start, from));
    // A narrow hole could not be pointed at if its neighbours drew the cursor away.
    return (!free || free.end - free.start > 4 * reach * step ? tinyNearby(() => true) : null) ?? free;
  }

  cursorNear(at, reach) {
    return this.cursorOn(this.extentAt(at, reach), at);
  }

  cursorAt(x, y, reach) {
    if (x < GUTTER - reach) return null;
    const row = clamp(Math.floor(y / ROW_PITCH), 0, this.rows - 1);
    const share = (row * this.rowColumns + clamp(Math.floor(x) - GUTTER, 0, this.rowColumns - 1) + 0.5) / this.columns;
    const { at, extent } = this.cursorNear(this.from + share * this.span, reach);
    // The middle of a block at the edge can be out of view, and pointing must not move the view.
    return { at: clamp(at, this.from, this.from + this.span - this.step / 1024), extent, share };
  }

  firstCursor() {
    const first = this.from + this.step / 2;
    const block = this.selection && this.layout.next(["blocks"], this.from, 1, this.selection.has);
    const cursor = block && this.inView(block.start) ? this.cursorOn(block, first) : this.cursorNear(first);
    return this.inView(cursor.at) ? cursor : { ...cursor, at: first };
  }

  cursorAfter(key) {
    const { at } = this.cursor;
    const row = this.span / this.rows;
    const target = { ArrowUp: at - row, ArrowDown: at + row, Home: this.step / 2, End: this.total - this.step / 2 }[key];
    if (target !== undefined) return target >= 0 && target < this.total ? this.cursorNear(target) : null;
    // Left and right visit every selected block. With no selection, they skip the rest of the pixel.
    const direction = key === "ArrowRight" ? 1 : -1;
    const beyond = this.selection ? at : at + (direction * this.step) / 2.5;
    const extent = this.selection
      ? this.layout.next(["blocks"], beyond, direction, this.selection.has)
      : this.layout.next(["blocks", "holes", "tails"], beyond, direction, () => true);
    return extent && this.cursorOn(extent, direction > 0 ? extent.start : extent.end);
  }

  locate({ at }) {
    const { x, y } = this.corner(Math.min(this.columns - 1, Math.floor((at - this.from) / this.step)));
    return { x, top: y, height: ROW_HEIGHT };
  }

  describe({ at, extent }) {
    if (!extent) return ["padding"];
    const { kind, region, i } = extent;
    const bytes = size(region[kind].bytes[i]);
    const place = `region ${region.region}, offset ${number(region[kind].offset[i])}`;
    if (kind !== "blocks") return [`${FREE_KINDS[kind]} ${bytes}`, place];
    const age = region.blocks.ageFrames[i];
    let others = -1;
    this.layout.each("blocks", at - this.step / 2, at + this.step / 2, () => others++);
    return [
      tagName(region.blocks.tag[i]),
      `block of ${bytes}${age < 0 ? "" : `, ${count(age, "frame")} old`}`,
      place,
      ...(others > 0 ? [`and ${count(others, "more block")} in this pixel`] : []),
    ];
  }
}
