// Turns the mouse, fingers and keys into a picture's moves.
const MOUSE_REACH = 3;
const FINGER_REACH = 14;

function listenToPointers(picture) {
  const { surface } = picture;
  const pressed = new Map();
  let [dragged, pinch, lastTap] = [false, null, null];
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const isTouch = event => event.pointerType === "touch";

  function point({ clientX, clientY }, touch) {
    const box = surface.getBoundingClientRect();
    picture.moveTo(picture.cursorAt(clientX - box.left, clientY - box.top, touch ? FINGER_REACH : MOUSE_REACH));
  }

  surface.onpointerdown = event => {
    if (event.button !== 0) return;
    if (event.isPrimary) pressed.clear();
    pressed.set(event.pointerId, event);
    dragged = pressed.size > 1;
    pinch = null;
    if (pressed.size !== 2) return;
    const [a, b] = pressed.values();
    point({ clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 }, true);
    pinch = Math.max(1, apart(a, b)) * picture.span;
  };

  surface.onpointermove = event => {
    const down = pressed.get(event.pointerId);
    if (down && apart(down, event) > FINGER_REACH / 2) dragged = true;
    if (pinch === null) {
      if (isTouch(event) && !dragged) return;
      point(event, isTouch(event));
    } else if (down && pressed.size === 2) {
      pressed.set(event.pointerId, event);
      picture.zoomTo(pinch / Math.max(1, apart(...pressed.values())));
    }
    picture.tell(isTouch(event));
  };

  surface.onpointerup = event => {
    if (!pressed.delete(event.pointerId)) return;
    if (pressed.size === 0) pinch = null;
    const touch = isTouch(event);
    // A finger cannot hover, so its first tap reads, and another in the same place zooms in on what it read.
    const again = touch && picture.cursor && lastTap && apart(lastTap, event) <= FINGER_REACH;
    lastTap = dragged ? null : event;
    if (dragged) return;
    if (!again) point(event, touch);
    if (picture.cursor && (again || !touch)) {
      if (event.shiftKey) picture.zoomOut();
      else picture.zoomIn();
    }
    picture.tell(touch);
  };

  surface.onpointercancel = () => {
    pressed.clear();
    pinch = null;
  };

  surface.onpointerleave = event => {
    if (isTouch(event)) return;
    pressed.clear();
    picture.moveTo(null);
    hideTip();
  };
}

function listenToKeys(picture) {
  const { surface } = picture;
  const zoomIn = () => picture.zoomIn();
  const move = key => picture.moveTo(picture.cursorAfter(key) ?? picture.cursor);
  const actions = {
    Enter: zoomIn, "+": zoomIn, "=": zoomIn, "-": () => picture.zoomOut(),
    PageUp: () => picture.pan(-1), PageDown: () => picture.pan(1),
    ArrowLeft: move, ArrowRight: move, ArrowUp: move, ArrowDown: move, Home: move, End: move,
  };
  const start = () => picture.moveTo(picture.cursor ?? picture.firstCursor());

  surface.onkeydown = event => {
    if (!Object.hasOwn(actions, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    start();
    actions[event.key](event.key);
    start();
    picture.tell();
  };
  surface.onfocus = () => {
    if (!surface.matches(":focus-visible")) return;
    start();
    picture.tell();
  };
  surface.onblur = hideTip;
}

/** Escape shows the whole of every picture. When that is so already, it clears what is selected. */
function listenToPage(maps) {
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    const zoomed = pictures.filter(picture => picture.zoomed);
    zoomed.forEach(picture => picture.showAll());
    if (zoomed.length === 0) maps.forEach(map => map.select(null));
    hideTip();
  });
  addEventListener("pointerdown", event => event.pointerType === "touch" && hideTip());
  // A tooltip that stayed could lie outside a narrower window.
  addEventListener("resize", hideTip);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => pictures.forEach(picture => picture.draw());
}
