// A chart of some slots side by side, each a point in time or a bar, on a scale from 0 to `top`.
const PLOT = { left: 52, rightMargin: 10, top: 10, bottom: 100, height: 118 };

class Chart extends Picture {
  /**
   * `shapes(chart)` and `labels(chart)` draw what is in view, and `lines(slot)` describes a slot. The keys start from
   * the `favourite` slot, if there is one, and the pointer snaps to it.
   */
  constructor({ title, key = [], note, slots, top, format, shapes, labels, lines, favourite }) {
    const drawing = svg("svg", { height: PLOT.height, "aria-hidden": true });
    super(title, drawing, slots, 8, 4);
    Object.assign(this, { drawing, top, format, shapes, labels, lines, favourite });
    const buttons = this.leastSpan < slots ? this.toolbar(["Move left", "\u2039"], ["Move right", "\u203a"], ["Zoom in", "+"], ["Zoom out", "\u2212"]) : null;
    this.element = html("figure", {}, html("h3", {}, title, ...key), this.surface,
      html("div", { className: "toolbar" }, html("p", { className: "caption" }, note), buttons));
  }

  /** The middle of a slot. */
  x(slot) {
    return PLOT.left + ((slot + 0.5 - this.from) / this.span) * this.width;
  }

  y(value) {
    return PLOT.bottom - (value / this.top) * (PLOT.bottom - PLOT.top);
  }

  /** The first and the last slot whose middle is in view. */
  get ends() {
    return [Math.max(0, Math.ceil(this.from - 0.5)), Math.min(this.total, Math.ceil(this.from + this.span - 0.5)) - 1];
  }

  paint() {
    this.width = Math.max(2, this.surface.clientWidth - PLOT.left - PLOT.rightMargin);
    const grid = [0, this.top / 2, this.top].flatMap(value => [
      svg("line", { x1: PLOT.left, x2: PLOT.left + this.width, y1: this.y(value), y2: this.y(value), stroke: "var(--line)" }),
      svg("text", { x: PLOT.left - 6, y: this.y(value) + 4, "text-anchor": "end" }, this.format(value)),
    ]);
    const below = this.labels(this).map(([x, anchor, text]) => svg("text", { x, y: PLOT.bottom + 15, "text-anchor": anchor }, text));
    this.drawing.replaceChildren(...grid, ...this.shapes(this), ...below);
  }

  cursorAt(x, y, reach) {
    // The margins belong to the first and the last slot, however narrow the slots are.
    const share = clamp((x - PLOT.left) / this.width, 0, 1);
    const snaps = share > 0 && share < 1 && this.showsFavourite && Math.abs(this.x(this.favourite) - x) <= reach;
    const slot = snaps ? this.favourite : clamp(Math.floor(this.from + share * this.span), ...this.ends);
    return { at: slot + 0.5, share: Math.min(share, 0.999) };
  }

  get showsFavourite() {
    return this.favourite !== undefined && this.inView(this.favourite + 0.5);
  }

  firstCursor() {
    return { at: (this.showsFavourite ? this.favourite : this.ends[0]) + 0.5 };
  }

  cursorAfter(key) {
    const stride = Math.ceil(this.span / 10);
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -stride, ArrowDown: stride, Home: -Infinity, End: Infinity }[key];
    return { at: clamp(this.cursor.at + by, 0.5, this.total - 0.5) };
  }

  locate({ at }) {
    return { x: this.x(Math.floor(at)), top: PLOT.top, height: PLOT.bottom - PLOT.top };
  }

  describe({ at }) {
    return this.lines(Math.floor(at));
  }
}
