// Draws the figures that pictures/ made, with only the marks of the rows that pass the filters. See picture.py.

const NARROW = matchMedia("(max-width: 640px)");
const TOUCH = matchMedia("(pointer: coarse)");
const SELECTING_TOOLS = ["select2d", "lasso2d", "zoom2d", "resetScale2d", "toImage"];

const compressed = new Blob([Uint8Array.from(atob(data.pictures), (byte) => byte.charCodeAt(0))]);
const pictures = await new Response(compressed.stream().pipeThrough(new DecompressionStream("deflate"))).json();

// What a click on a mark selects. A mark's customdata starts with one of these names, and then says which.
const PICKS = {
  row: (id) => selectRows([id]),
  rows: selectRows,
  item: (id) => select(items[id].name, (row) => row.items.includes(items[id])),
  level: (size) => select(`Level ${size}`, (row) => row.items.length === size),
};

// A copy of a part of a figure, with the marks of the kept rows.
function unpack(part, kept) {
  if (part === null || typeof part !== "object") return part;
  if (Array.isArray(part)) return part.map((each) => unpack(each, kept));
  if ("$rows" in part) return part.values.filter((_, i) => [part.$rows[i]].flat().some((id) => kept.has(id)));
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, unpack(value, kept)]));
}

// Plotly would leave room for the nodes of a Sankey diagram that have lost their links.
function dropLoneNodes({ node, link }) {
  const linked = [...new Set([...link.source, ...link.target])].sort((a, b) => a - b);
  for (const [key, values] of Object.entries(node)) if (Array.isArray(values)) node[key] = linked.map((i) => values[i]);
  for (const end of ["source", "target"]) link[end] = link[end].map((i) => linked.indexOf(i));
}

// Gives the matrix's axes the items of the squares that are left, as `_placed` in matrix.py does for all squares.
function placeItems({ x, y }, { meta: { columns, rows }, xaxis, yaxis }) {
  const [xs, ys] = [new Set(), new Set()];
  x.forEach((_, i) => {
    if ((xs.has(x[i]) || xs.size < columns) && (ys.has(y[i]) || ys.size < rows)) {
      xs.add(x[i]);
      ys.add(y[i]);
    }
  });
  Object.assign(xaxis, { categoryarray: [...xs], range: [-0.5, xs.size - 0.5] });
  Object.assign(yaxis, { categoryarray: [...ys], range: [ys.size - 0.5, -0.5] });
}

// The ids of the rows to draw, and how much room they take.
function fit({ costs, room }, shown) {
  const ids = new Set(shown.map((row) => row.id));
  if (!costs.length) return [ids, 0];
  let used = 0;
  const fitting = costs.filter(([id, cost]) => ids.has(id) && used < room && (used += cost));
  return [new Set(fitting.map(([id]) => id)), used];
}

function drawPicture(name, picture) {
  const [node, caption, chosen] = [byId(name), byId(`${name}-caption`), byId("group")?.value];
  const group = chosen || rows[0]?.group;
  const byGroup = picture.scope === "group";
  const [kept, used] = fit(picture, byGroup ? rows.filter((row) => row.group === group) : view.matching);
  const excuse = picture.scope === "run"
    ? chosen && "The levels were counted for all groups together. Choose all groups to see them."
    : !kept.size && `No ${data.kind} to draw match the filters.`;
  caption.textContent = excuse || (byGroup && group ? `Where ${group}. Choose another group below.` : "");
  // A new plot keeps nothing of the old one, such as a selection that would fire again.
  Plotly.purge(node);
  node.hidden = Boolean(excuse);
  if (excuse) return;

  const [traces, layout] = unpack([picture.traces, { ...picture.layout, ...(NARROW.matches && picture.narrow) }], kept);
  traces.filter((trace) => trace.type === "sankey").forEach(dropLoneNodes);
  if (name === "matrix") placeItems({ x: traces[0].x.toReversed(), y: traces[0].y.toReversed() }, layout);
  if (picture.grows) layout.height += used;
  if (picture.widths) node.style.minWidth = `${Math.max(...unpack(picture.widths, kept))}px`;
  node.style.height = `${layout.height}px`;
  const toolbar = layout.dragmode ? { modeBarButtons: [SELECTING_TOOLS] } : { displayModeBar: false };
  if (TOUCH.matches) layout.dragmode = false;  // A swipe scrolls the page, until a tool is chosen.
  Plotly.newPlot(node, traces, layout, { responsive: true, displaylogo: false, ...toolbar });
  if (!rows.length) return;
  node.on("plotly_click", ({ points: [{ customdata }] }) => customdata && PICKS[customdata[0]](customdata[1]));
  node.on("plotly_selected", (event) => {
    if (event?.points.length) selectRows(event.points.map((point) => point.customdata[1]));
  });
  node.on("plotly_deselect", clearSelection);
}

function drawPictures() {
  for (const [name, picture] of Object.entries(pictures)) drawPicture(name, picture);
  document.body.classList.add("ready");
}
