// The report, and the words and colours that every part of the page shares.
const report = JSON.parse(document.getElementById("data").textContent);
const UNTAGGED = -1;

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

// Tags take colours in the order that the page first shows them. Reds are left to the holes.
const PALETTE = ["#4f8ccb", "#54ab84", "#e3a33b", "#4a2a91", "#2fb3c4", "#a868c9", "#8aa832", "#8c6645", "#1f4e85", "#1e6f55"];
const colours = new Map([[UNTAGGED, "#8d98a8"]]);

function colour(tag) {
  if (!colours.has(tag)) {
    const n = colours.size - 1;
    colours.set(tag, PALETTE[n] ?? `hsl(${40 + ((n * 107) % 270)} 45% ${38 + (n % 3) * 11}%)`);
  }
  return colours.get(tag);
}

// Names reach the page through these two alone, as text nodes.
function html(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children.filter(child => child != null));
  return element;
}

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
  element.append(...children);
  return element;
}

const swatch = background => html("i", { className: "swatch", style: `background:${background}` });

/** Shows the lines that describe(event) returns beside the pointer. */
function onHover(element, describe) {
  const tip = document.getElementById("tip");
  element.onpointerleave = () => (tip.hidden = true);
  element.onpointermove = event => {
    const lines = describe(event);
    tip.hidden = lines.length === 0;
    tip.textContent = lines.join("\n");
    tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 4)}px`;
  };
}

