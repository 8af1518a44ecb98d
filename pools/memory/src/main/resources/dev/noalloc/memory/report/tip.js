// The tooltip. It is a live region, so a screen reader speaks what the keys reach.
const tip = document.getElementById("tip");

/** Shows lines beside a box of the window: under it, or over it where a finger or the window's edge is in the way. */
function showTip(lines, box, over) {
  const text = lines.join("\n");
  if (tip.textContent !== text) tip.textContent = text;
  // Measured at the left edge, where it has the most room.
  tip.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = tip;
  const [above, below] = [box.top - height - (over ? 24 : 8), box.bottom + 12];
  const top = above >= 0 && (over || below + height > innerHeight) ? above : below;
  tip.style.left = `${scrollX + clamp(box.left + (over ? -width / 2 : 12), 4, document.documentElement.clientWidth - width - 4)}px`;
  tip.style.top = `${scrollY + top}px`;
}

function hideTip() {
  tip.textContent = "";
  tip.style.left = tip.style.top = "0";
}
