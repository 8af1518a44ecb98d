// Paints a map. Each column of pixels stands for a stretch of bytes, and is filled from the bottom by the share of it
// that is live. It takes one pass over what is in view.
const GUTTER = 58;
const ROW_TOP = 7;
const ROW_HEIGHT = 20;
const ROW_PITCH = ROW_TOP + ROW_HEIGHT + 1;
const LEAST_HEIGHT = 5;
const PIN_WIDTH = 9;

/** For each column, the share that each kind covers, the tag with most of it, and the tag of a selected block in it. */
function measureColumns({ layout, from, span, step, columns, selection }) {
  const shares = {};
  const tags = new Int32Array(columns);
  const lead = new Float32Array(columns);
  const selected = new Array(columns).fill(null);
  let selectedBlocks = 0;
  for (const kind of ["blocks", "holes", "slabs"]) {
    const share = (shares[kind] = new Float32Array(columns));
    const isBlock = kind === "blocks";
    layout.each(kind, from, from + span, (region, i, start, end) => {
      let left = Math.max(0, (start - from) / step);
      let right = Math.min(columns, (end - from) / step);
      // Blocks that are wide enough keep a light edge, so that neighbours of one tag can be told apart.
      if (isBlock && right - left >= 6) [left, right] = [Math.floor(left), Math.floor(right) - 1];
      const tag = isBlock ? region.blocks.tag[i] : UNTAGGED;
      const chosen = isBlock && selection?.has(region, i);
      if (chosen) selectedBlocks++;
      for (let x = Math.floor(left); x < right; x++) {
        const part = Math.min(right, x + 1) - Math.max(left, x);
        share[x] += part;
        if (!isBlock) continue;
        if (chosen) selected[x] = tag;
        lead[x] += tag === tags[x] ? part : -part;
        if (lead[x] < 0) {
          tags[x] = tag;
          lead[x] = -lead[x];
        }
      }
    });
  }
  return { ...shares, tags, selected, selectedBlocks };
}

/** Returns how many selected blocks are in view. */
function paintMap(map) {
  const { canvas, rows, rowColumns, from, span, step } = map;
  const scale = Math.ceil(devicePixelRatio);
  canvas.width = canvas.clientWidth * scale;
  canvas.height = rows * ROW_PITCH * scale;
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  const fill = (column, style, top, height, pixels = 1) => {
    const { x, y } = map.corner(column);
    pen.fillStyle = style;
    pen.fillRect(x - (pixels - 1) / 2, y + top, pixels, height);
  };
  const [hole, cells, untouched, ink] = ["hole", "cells", "untouched", "ink"].map(themed);
  const { blocks, holes, slabs, tags, selected, selectedBlocks } = measureColumns(map);
  for (let x = 0; x < map.columns; x++) {
    const live = blocks[x] > 0 ? clamp(Math.round(blocks[x] * ROW_HEIGHT), LEAST_HEIGHT, ROW_HEIGHT) : 0;
    pen.globalAlpha = map.selection ? 0.6 : 1;
    fill(x, holes[x] > 0 && holes[x] >= slabs[x] - blocks[x] ? hole : slabs[x] > 0 ? cells : untouched, 0, ROW_HEIGHT - live);
    pen.globalAlpha = map.selection ? 0.2 : 1;
    if (live > 0) fill(x, colour(tags[x]), ROW_HEIGHT - live, live);
  }
  pen.globalAlpha = 1;
  for (const { base } of map.layout.regions) {
    if (base > from && base < from + span) fill(Math.floor((base - from) / step), ink, -3, ROW_HEIGHT + 4);
  }

  // A run of selected columns gets a line over it. One that is too narrow for that gets a pin, and is widened.
  for (let first = 0, end; first < map.columns; first = end) {
    end = first + 1;
    if (selected[first] === null) continue;
    while (end % rowColumns !== 0 && selected[end] !== null) end++;
    for (let x = first; x < end; x++) {
      fill(x, colour(selected[x]), 0, ROW_HEIGHT, end - first < 3 ? 3 : 1);
      if (end - first >= PIN_WIDTH) fill(x, ink, -3, 2);
    }
    if (end - first >= PIN_WIDTH) continue;
    for (let y = 1; y <= 5; y++) fill((first + end - 1) >> 1, ink, -1 - y, 1, 2 * y - 1);
  }

  pen.fillStyle = themed("muted");
  pen.font = "11px system-ui, sans-serif";
  pen.textAlign = "right";
  for (let row = 0; row < rows; row++) {
    const label = size((row * span) / rows);
    pen.fillText(map.zoomed ? `+${label}` : label, GUTTER - 6, row * ROW_PITCH + ROW_TOP + 14, GUTTER - 6);
  }
  return selectedBlocks;
}
