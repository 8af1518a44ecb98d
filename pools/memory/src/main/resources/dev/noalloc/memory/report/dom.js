// Makes elements. Names reach the page as text nodes and attribute values, never as markup.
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

/** Content that is folded away under a summary. */
const folded = (summary, content, open = false) => html("details", { open }, html("summary", {}, summary), content);
