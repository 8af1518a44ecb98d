// What the map and the charts share: a view of `span` units from `from`, out of `total`, and a cursor in it.
//
// A cursor has a position `at`, and the `share` of the view at which it was pointed at, if it was. A subclass has:
//   paint()                  draws the view
//   cursorAt(x, y, reach)    the cursor for a point, which may snap to something small within reach
//   firstCursor()            where the keys and the buttons start
//   cursorAfter(key)         where an arrow, Home or End leads, or null
//   locate(cursor)           its x, top and height in pixels
//   describe(cursor)         its lines of text
const pictures = [];

class Picture {
  constructor(label, drawing, total, leastSpan, zoomStep) {
    Object.assign(this, { total, zoomStep, leastSpan: Math.min(leastSpan, total), from: 0, span: total, cursor: null, buttons: [] });
    this.marker = html("div", { className: "cursor", hidden: true });
    this.surface = html("div", { className: "surface", tabIndex: 0, role: "application", ariaLabel: label }, drawing, this.marker);
    this.surface.setAttribute("aria-describedby", "help");
    listenToPointers(this);
    listenToKeys(this);
    new ResizeObserver(() => this.draw()).observe(this.surface);
    pictures.push(this);
  }

  get zoomed() {
    return this.span < this.total;
  }

  inView(at) {
    return at >= this.from && at < this.from + this.span;
  }

  /** Shows `span` units, with a position at a share of the view, as far as the ends allow. */
  show(at, share, span) {
    this.span = clamp(span, this.leastSpan, this.total);
    this.from = clamp(at - share * this.span, 0, this.total - this.span);
    this.draw();
  }

  showAll() {
    this.show(0, 0, this.total);
  }

  /** Changes the span, and keeps what the cursor is on in its place. */
  zoomTo(span) {
    const { at, share } = (this.cursor ??= this.firstCursor());
    this.show(at, share ?? (at - this.from) / this.span, span);
  }

  zoomIn() {
    this.zoomTo(this.span / this.zoomStep);
  }

  zoomOut() {
    this.zoomTo(this.span * this.zoomStep);
  }

  /** Moves by half a view. */
  pan(direction) {
    this.show(this.from + (direction * this.span) / 2, 0, this.span);
  }

  /** Puts the cursor somewhere, or nowhere, and brings it into view. */
  moveTo(cursor) {
    this.cursor = cursor;
    if (cursor && !this.inView(cursor.at)) this.show(cursor.at, Picture.MIDDLE, this.span);
    else this.placeMarker();
  }

  /** The very middle of a map is the edge of a row, and this is half a row before it. */
  static MIDDLE = 7 / 16;

  draw() {
    if (this.surface.clientWidth === 0) return;
    this.paint();
    // A button that is disabled outright would drop the keyboard's focus.
    this.buttons.forEach(({ button, enabled }) => (button.ariaDisabled = !enabled()));
    if (this.cursor && !this.inView(this.cursor.at)) this.cursor = null;
    // Once the view has changed, the cursor's position says where it is.
    if (this.cursor) this.cursor = { ...this.cursor, share: undefined };
    this.placeMarker();
  }

  placeMarker() {
    this.marker.hidden = !this.cursor;
    if (!this.cursor) return;
    const { x, top, height } = this.locate(this.cursor);
    Object.assign(this.marker.style, { left: `${x}px`, top: `${top}px`, height: `${height}px` });
  }

  /** Shows the tooltip for the cursor. */
  tell(byTouch = false) {
    if (this.cursor) showTip(this.describe(this.cursor), this.marker.getBoundingClientRect(), byTouch);
    else hideTip();
  }

  /** Buttons that move back, move on, zoom in, zoom out and show all. Each is given its name, and its text if that differs. */
  toolbar(...names) {
    const actions = [
      [() => this.pan(-1), () => this.from > 0],
      [() => this.pan(1), () => this.from < this.total - this.span],
      [() => this.zoomIn(), () => this.span > this.leastSpan],
      [() => this.zoomOut(), () => this.zoomed],
      [() => this.showAll(), () => this.zoomed],
    ];
    this.buttons = names.map(([name, text = name], i) => {
      const [act, enabled] = actions[i];
      return { enabled, button: html("button", { ariaLabel: name, title: name, onclick: () => enabled() && act() }, text) };
    });
    return html("div", { className: "buttons" }, ...this.buttons.map(({ button }) => button));
  }
}
