// What the plots share, the scatter plot, and the chart of levels.

const COLOURS = { ink: "#1d2b36", accent: "#17607d", mid: "#6db3bf", pale: "#c3ced6", grid: "#edf1f4" };
const LIFT_SCALE = [[0, "#bfe0cf"], [0.35, "#5fb3b8"], [0.7, "#24709a"], [1, "#1b2a63"]];
const HIDDEN_AXIS = { visible: false, fixedrange: true };
const LEGEND = { orientation: "h", x: 0, y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false };

// Plotly reads tags and entities in every label and hover, so all of the user's text passes through here.
function plotText(text, limit = 90) {
  const letters = [...text];
  const short = letters.length > limit ? `${letters.slice(0, limit - 1).join("")}…` : text;
  return short.replace(/[&<>$]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

function hoverText(row) {
  const measures = [...new Set(["count", "support", "confidence", "lift", data.sort.key])]
    .filter((name) => name in row.measures)
    .map((name) => `${name} ${formatMeasure(name, row.measures[name])}`);
  const pattern = row.sideNames.map((name) => plotText(name)).join("<br>→ ");
  return [`<b>${pattern}</b>`, plotText(row.group), plotText(measures.join(" · "), 200)].filter(Boolean).join("<br>");
}

// Draws or redraws a plot. Its handlers are attached the first time.
function plot(id, traces, layout, handlers, buttons) {
  const node = byId(id);
  const isNew = !node.on;
  if (layout.height) node.style.height = `${layout.height}px`;
  const common = {
    font: { family: getComputedStyle(node).fontFamily, size: 12, color: COLOURS.ink },
    margin: { l: 4, r: 4, t: 4, b: 4 },
    hovermode: "closest",
    hoverlabel: { bgcolor: "#fff", bordercolor: COLOURS.pale, font: { color: COLOURS.ink }, align: "left" },
    showlegend: false,
    dragmode: false,
  };
  const toolbar = buttons ? { modeBarButtons: [buttons] } : { displayModeBar: false };
  Plotly.react(node, traces, { ...common, ...layout }, { responsive: true, displaylogo: false, ...toolbar });
  if (isNew) for (const [event, handler] of Object.entries(handlers)) node.on(`plotly_${event}`, handler);
}

function extent(values) {
  return values.length ? [Math.min(...values), Math.max(...values)] : [1, 1];
}

// Lift is coloured on a log scale, so that a few huge values do not wash out the rest.
const liftRange = extent(rows.map((row) => Math.log(row.measures.lift)).filter(Number.isFinite));
if (liftRange[0] === liftRange[1]) liftRange[0] -= Math.LN2;

function liftMarker(shown) {
  const [cmin, cmax] = liftRange;
  const color = shown.map((row) => Math.min(cmax, Math.max(cmin, Math.log(row.measures.lift))));
  const tickvals = [0, 1, 2, 3, 4].map((step) => cmin + ((cmax - cmin) * step) / 4);
  const ticktext = tickvals.map((tick) => asSmall(Math.exp(tick)));
  const colorbar = { title: { text: "Lift" }, thickness: 10, len: 0.7, outlinewidth: 0, tickvals, ticktext };
  return { color, cmin, cmax, colorscale: LIFT_SCALE, colorbar };
}

function axis(text, settings) {
  return { title: { text, standoff: 10 }, automargin: true, gridcolor: COLOURS.grid, zeroline: false, ...settings };
}

function drawScatter(matching) {
  const shown = matching.toReversed();  // The best rows are drawn last, on top.
  const supports = shown.map((row) => row.measures.support);
  const [least, most] = extent(supports);
  const jitter = (row) => (((row.id * 0.618034) % 1) - 0.5) * 0.6;
  const colours = isRules ? liftMarker(shown) : { color: COLOURS.accent };
  const trace = {
    mode: "markers",
    x: supports,
    y: shown.map((row) => (isRules ? row.measures.confidence : row.items.length + jitter(row))),
    customdata: shown.map((row) => row.id),
    hovertext: shown.map(hoverText),
    hoverinfo: "text",
    marker: { size: shown.length > 300 ? 6 : 10, opacity: 0.85, ...colours },
  };
  const scale = least > 0 && most / least > 10 ? { type: "log", dtick: "D2" } : { type: "linear" };
  const layout = {
    dragmode: "select",
    margin: { l: 66, r: 66, t: 24, b: 46, autoexpand: false },  // Fitting the margins would draw every dot again.
    xaxis: axis("Support", { tickformat: ".3~p", ...scale }),
    yaxis: isRules ? axis("Confidence", { tickformat: ".3~p" }) : axis("Items", { dtick: 1 }),
  };
  const pick = (event) => event && selectRows(event.points.map((point) => point.customdata));
  const buttons = ["select2d", "lasso2d", "zoom2d", "resetScale2d", "toImage"];
  plot("scatter", [trace], layout, { selected: pick, click: pick, deselect: clearSelection }, buttons);
}

function drawLevels() {
  const stages = { joined: COLOURS.pale, candidates: COLOURS.mid, frequent: COLOURS.accent };
  const traces = Object.entries(stages).map(([key, color]) => ({
    type: "bar",
    name: titleOf(key),
    orientation: "h",
    x: data.levels.map((level) => level[key]),
    y: data.levels.map((level) => level.level),
    marker: { color },
    texttemplate: "%{x:,}",
    textposition: "outside",
    cliponaxis: false,
    constraintext: "none",
    hovertemplate: "%{x:,}",
  }));
  const layout = {
    showlegend: true,
    legend: LEGEND,
    height: 60 + 54 * data.levels.length,
    margin: { l: 4, r: 70, t: 28, b: 4 },
    hovermode: "y unified",
    xaxis: HIDDEN_AXIS,
    yaxis: axis("Items in the set", { type: "category", autorange: "reversed", ticklabelstandoff: 6, showgrid: false }),
  };
  const click = ({ points: [{ y }] }) => rows.length && select(`Level ${y}`, (row) => row.items.length === +y);
  plot("levels", traces, layout, { click });
}
