// The report, and the words and colours that every part of the page shares.
const report = JSON.parse(document.getElementById("data").textContent);
const UNTAGGED = -1;

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const highest = values => values.reduce((a, b) => Math.max(a, b), 0);
const sum = values => values.reduce((a, b) => a + b, 0);

const number = value => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = share => `${Math.round(100 * share)}%`;
const tagName = tag => (tag === UNTAGGED ? "untagged" : report.tags[tag]);
const themed = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

function size(bytes) {
  if (bytes < 1024) return `${Math.round(bytes)} B`;
  // What would round to 1024 takes the next unit.
  const unit = Math.floor(Math.log2((bytes * 1024) / 1023.5) / 10);
  const value = bytes / 1024 ** unit;
  return `${value.toFixed(value < 10 ? 1 : 0)} ${" KMGTP"[unit]}iB`;
}

/** When a heap's peak fell, as far as its history can tell. */
function peakTime({ frame, afterFrame, sampled }) {
  if (sampled) return `at frame ${number(frame)}`;
  if (frame < 0) return `after the last sample (frame ${number(afterFrame)})`;
  if (afterFrame < 0) return `before the first sample (frame ${number(frame)})`;
  return `between the samples of frames ${number(afterFrame)} and ${number(frame)}`;
}

// Tags take colours in the order that the page first shows them. Each suits both themes, and reds are left to the holes.
const PALETTE = ["#3f86d4", "#3fa578", "#dd9a22", "#8657e0", "#22aec2", "#cc62c4", "#8aa21f", "#a3734a", "#5d6fb5", "#23857f"];
const colours = new Map([[UNTAGGED, "#8591a3"]]);

function colour(tag) {
  if (!colours.has(tag)) {
    const n = colours.size - 1;
    colours.set(tag, PALETTE[n] ?? `hsl(${40 + ((n * 107) % 270)} 50% ${44 + (n % 3) * 7}%)`);
  }
  return colours.get(tag);
}
