// A heap's charts: its use and its free memory over time, and its holes by size.

/** A series as a line. Points that share a pixel give their highest, so that no spike is lost. */
function curve(chart, { values, style, filled }) {
  const [first, last] = chart.ends;
  const stride = Math.max(1, Math.floor(chart.span / chart.width));
  const points = [];
  for (let i = first; i <= last; i += stride) {
    points.push(`${chart.x(i)},${chart.y(highest(values.slice(i, Math.min(i + stride, last + 1))))}`);
  }
  const area = svg("polygon", { points: `${chart.x(first)},${PLOT.bottom} ${points.join(" ")} ${chart.x(last)},${PLOT.bottom}`, fill: style, opacity: 0.14 });
  const line = svg("polyline", { points: points.join(" "), fill: "none", stroke: style, "stroke-width": 1.4, "stroke-linejoin": "round" });
  return filled ? [area, line] : [line];
}

const wentBack = (frames, i) => frames[i] < frames[i - 1];

/** A tick on the axis wherever a restore took the frame number back. */
function restoreTicks(chart, frames) {
  const [first, last] = chart.ends;
  const places = new Set();
  for (let i = first; i <= last; i++) {
    if (wentBack(frames, i)) places.add(Math.round(chart.x(i)));
  }
  return [...places].map(x => svg("path", { class: "restore", d: `M${x},${PLOT.bottom - 7}l4,7h-8z` }));
}

/** A line at the time of the peak, and a dot at its size if the chart is of sizes. The dot is hollow if no sample saw it. */
function peakMark(chart, { point, sampled }, bytes) {
  if (!chart.showsFavourite) return [];
  const x = chart.x(point);
  const line = svg("line", { class: "peak-line", x1: x, x2: x, y1: bytes === undefined ? PLOT.top : chart.y(bytes), y2: PLOT.bottom });
  if (bytes === undefined) return [line];
  return [line, svg("circle", { class: "peak", cx: x, cy: chart.y(bytes), r: 4, fill: sampled ? "var(--ink)" : "var(--card)" })];
}

function timeChart({ history, stats }, { title, note, top, format, series, peakBytes }) {
  const { frame: frames, peak, samplesPerPoint } = history;
  const lines = i => [
    samplesPerPoint > 1 ? `up to frame ${number(frames[i])}, highest of up to ${number(samplesPerPoint)} samples` : `frame ${number(frames[i])}`,
    ...series.map(({ name, values }) => `${name} ${format(values[i])}`),
    ...(wentBack(frames, i) ? [`restored after frame ${number(frames[i - 1])}`] : []),
    ...(i === peak.point ? [`peak of ${size(stats.peakLiveBytes)} ${peakTime(peak)}`] : []),
  ];
  const key = series.map(({ name, style }) => html("small", {}, swatch(style), name));
  if (frames.some((_, i) => wentBack(frames, i))) key.push(html("small", {}, "\u25b2 restore"));
  return new Chart({
    title, key, note, top, format, lines, slots: frames.length, favourite: peak.point,
    shapes: chart => [...series.flatMap(one => curve(chart, one)), ...restoreTicks(chart, frames), ...peakMark(chart, peak, peakBytes)],
    labels: ({ ends: [first, last], width }) => [[PLOT.left, "start", `frame ${number(frames[first])}`], [PLOT.left + width, "end", number(frames[last])]],
  });
}

function useChart(end) {
  const { history, stats, blame, which } = end;
  const series = [{ name: "live", values: history.liveBytes, style: "var(--blue)", filled: true }];
  if (blame) series.push({ name: "reserved", values: history.reservedBytes, style: "var(--muted)" });
  if (history.usedBytes) series.push({ name: "used by the frame", values: history.usedBytes, style: "var(--amber)" });
  return timeChart(end, {
    title: `Use${which}`,
    note: html("b", {}, `${history.peak.sampled ? "\u25cf" : "\u25cb"} Peak ${size(stats.peakLiveBytes)} ${peakTime(history.peak)}`),
    top: Math.max(2, stats.peakLiveBytes, ...series.map(({ values }) => highest(values))),
    format: size, series, peakBytes: stats.peakLiveBytes,
  });
}

function freeChart(end) {
  return timeChart(end, {
    title: "Free memory", note: "The dashed line is the peak of use.", top: 1, format: percent,
    series: [
      { name: "fragmentation", values: end.history.fragmentation, style: "var(--alarm)" },
      { name: "waste", values: end.history.waste, style: "var(--amber)", filled: true },
    ],
  });
}

function holeChart(sizes) {
  const bars = [];
  for (let from = sizes[0].fromBytes; from <= sizes.at(-1).fromBytes; from *= 2) {
    bars.push(sizes.find(bar => bar.fromBytes === from) ?? { fromBytes: from, holes: 0, bytes: 0 });
  }
  const inView = ({ ends: [first, last] }) => [...bars.keys()].slice(first, last + 1);
  return new Chart({
    title: "Holes by size", note: "The number of each size.", slots: bars.length, format: number,
    top: 2 * Math.ceil(highest(bars.map(bar => bar.holes)) / 2),
    lines: i => [`${size(bars[i].fromBytes)} to under ${size(2 * bars[i].fromBytes)}`, `${count(bars[i].holes, "hole")}, ${size(bars[i].bytes)}`],
    shapes: chart => inView(chart).filter(i => bars[i].holes > 0).map(i => {
      const width = Math.min(40, (0.8 * chart.width) / chart.span);
      const y = Math.min(chart.y(bars[i].holes), PLOT.bottom - 1.5);
      return svg("rect", { x: chart.x(i) - width / 2, y, width, height: PLOT.bottom - y, fill: "var(--alarm)", opacity: 0.6 });
    }),
    labels: chart => inView(chart)
      .filter((_, n) => n % Math.ceil((56 * chart.span) / chart.width) === 0)
      .map(i => [Math.min(chart.x(i), PLOT.left + chart.width - 14), "middle", size(bars[i].fromBytes)]),
  });
}

function charts(heap) {
  const parts = usedEnds(heap)
    .filter(end => end.history?.frame.length > 1)
    .flatMap(end => (end.blame ? [useChart(end), freeChart(end)] : [useChart(end)]));
  if (heap.holeSizes.length > 0) parts.push(holeChart(heap.holeSizes));
  return parts.length > 0 ? html("div", { className: "charts" }, ...parts.map(chart => chart.element)) : null;
}
