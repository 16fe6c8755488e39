// The itemset lattice of one group, with a column for each size.

const MARKS = {
  frequent: { symbol: "circle", size: 9, color: COLOURS.pale },
  generator: { symbol: "square", size: 10, color: COLOURS.mid },
  closed: { symbol: "circle", size: 11, color: COLOURS.accent },
  maximal: { symbol: "diamond", size: 12, color: "#d9822b" },
};

// Each itemset sits near the mean height of its subsets, so that few lines cross.
function latticePlaces(layers) {
  const places = new Map();
  layers.forEach((layer, x) => {
    const pull = (row) => {
      const subsets = [...places].filter(([id]) => data.lattice.supersets[id].includes(row.id));
      return subsets.reduce((sum, [, place]) => sum + place.y, 0) / (subsets.length || 1);
    };
    const ordered = layer.toSorted((a, b) => pull(a) - pull(b));
    ordered.forEach((row, i) => places.set(row.id, { x, y: (i + 0.5) / layer.length }));
  });
  return places;
}

function drawLattice() {
  const group = byId("group").value || rows[0].group;
  const shown = rows.filter((row) => row.group === group);
  const sizes = [...new Set(shown.map((row) => row.items.length))].sort((a, b) => a - b);
  const layers = sizes.map((size) => shown.filter((row) => row.items.length === size));
  const places = latticePlaces(layers);
  const links = [...places].flatMap(([id, from]) => data.lattice.supersets[id].map((to) => [from, places.get(to)]));
  const lines = {
    x: links.flatMap(([a, b]) => [a.x, b.x, null]),
    y: links.flatMap(([a, b]) => [a.y, b.y, null]),
    mode: "lines",
    line: { color: "#dbe2e8", width: 1 },
    hoverinfo: "skip",
    showlegend: false,
  };
  const letters = Math.max(8, Math.floor(byId("lattice").clientWidth / sizes.length / 7) - 6);
  const dots = Object.entries(MARKS).map(([mark, marker]) => {
    const marked = shown.filter((row) => data.lattice.marks[row.id] === mark);
    return {
      name: titleOf(mark),
      x: marked.map((row) => places.get(row.id).x),
      y: marked.map((row) => places.get(row.id).y),
      customdata: marked.map((row) => row.id),
      text: marked.map((row) => `${plotText(row.sideNames[0], letters)} (${asWhole(row.measures.count)})`),
      hovertext: marked.map(hoverText),
      hoverinfo: "text",
      mode: "markers+text",
      textposition: "top center",
      textfont: { shadow: "auto" },
      cliponaxis: false,
      marker,
    };
  });
  const ticks = { tickvals: [...sizes.keys()], ticktext: sizes.map((size) => `${size} item${size === 1 ? "" : "s"}`) };
  const layout = {
    height: 110 + 38 * Math.max(4, ...layers.map((layer) => layer.length)),
    showlegend: true,
    legend: { ...LEGEND, title: { text: group && `${plotText(group)} (choose another group below)` } },
    xaxis: axis("", { ...ticks, range: [-0.5, sizes.length - 0.5], showgrid: false }),
    yaxis: { ...HIDDEN_AXIS, range: [1, -0.03] },
  };
  plot("lattice", [lines, ...dots], layout, { click: ({ points }) => selectRows([points[0].customdata]) });
}
