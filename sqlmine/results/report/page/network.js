// The network of the strongest rules: items and rules are nodes, and arrows run from "if" through a rule to "then".

const NETWORK_ROOM = 2800;  // The summed width of the nodes, in pixels, that the plot holds without crowding.
const LABEL_LETTERS = 24;
const ARROWHEAD = { symbol: "arrow", angleref: "previous", standoff: 6, color: "#8b9aa6", opacity: 1 };

// Half the width of a node, with its label.
const reachOf = (subject) => (subject.sides ? 8 : 3.4 * Math.min(subject.name.length, LABEL_LETTERS));

// The best rules that fit, in connected clusters, without those whose items are already linked.
function networkRules(matching) {
  const chosen = [];
  const cluster = new Map();
  let room = NETWORK_ROOM;
  for (const row of matching) {
    const linked = new Set(row.items.map((item) => cluster.get(item) ?? item));
    if (linked.size < 2 || row.measures.lift === null) continue;
    const added = row.items.filter((item) => !cluster.has(item));
    for (const subject of [row, ...added]) room -= Math.max(40, 2 * reachOf(subject));
    if (chosen.length && room < 0) break;
    for (const [item, root] of cluster) if (linked.has(root)) cluster.set(item, row);
    for (const item of added) cluster.set(item, row);
    chosen.push(row);
  }
  const roots = chosen.map((row) => cluster.get(row.items[0]));
  return [...new Set(roots)].map((root) => chosen.filter((_, i) => roots[i] === root));
}

// Places each cluster in a cell of a grid, then lets links pull and crowded labels push. Nothing is random.
function layOut(clusters, links, width, height) {
  const across = Math.ceil(Math.sqrt(clusters.length));
  const down = Math.ceil(clusters.length / across);
  clusters.forEach((cluster, c) => cluster.forEach((node, n) => {
    const angle = (2 * Math.PI * n) / cluster.length + 1;
    node.x = (((c % across) + 0.5) * width) / across + 20 * Math.cos(angle);
    node.y = ((Math.floor(c / across) + 0.5) * height) / down + 20 * Math.sin(angle);
  }));
  const nodes = clusters.flat();
  const gap = Math.min(110, 0.6 * Math.sqrt((width * height) / nodes.length));
  const part = (a, b, force) => {
    const scale = force / (Math.hypot(a.x - b.x, a.y - b.y) || 1);
    const [dx, dy] = [(a.x - b.x) * scale, (a.y - b.y) * scale];
    [a.x, a.y, b.x, b.y] = [a.x + dx, a.y + dy, b.x - dx, b.y - dy];
  };
  for (let heat = 1; heat > 0; heat -= 1 / 300) {
    for (const [a, b] of links) part(a, b, 0.2 * heat * (0.8 * gap - Math.hypot(a.x - b.x, a.y - b.y)));
    nodes.forEach((a, i) => nodes.slice(0, i).forEach((b) => {
      const crowding = 1 - Math.hypot((a.x - b.x) / (a.reach + b.reach + gap / 2), (a.y - b.y) / gap);
      if (crowding > 0) part(a, b, 0.3 * heat * gap * crowding);
      const touching = Math.abs(a.x - b.x) < a.reach + b.reach && Math.abs(a.y - b.y) < 34;
      if (touching) [a.y, b.y] = a.y > b.y ? [a.y + 6 * heat, b.y - 6 * heat] : [a.y - 6 * heat, b.y + 6 * heat];
      part(a, b, (0.5 * heat * gap * gap) / (gap * gap + (a.x - b.x) ** 2 + (a.y - b.y) ** 2));
    }));
    for (const node of nodes) {
      node.x = Math.min(width - node.reach - 8, Math.max(node.reach + 8, node.x));
      node.y = Math.min(height - 22, Math.max(22, node.y));
    }
  }
}

function drawNetwork(matching) {
  const nodeOf = new Map();
  const node = (subject) => {
    if (!nodeOf.has(subject)) nodeOf.set(subject, { reach: reachOf(subject) });
    return nodeOf.get(subject);
  };
  const rules = networkRules(matching);
  const nodesOf = (row) => [...row.sides[0], row, ...row.sides[1]].map(node);
  const clusters = rules.map((cluster) => [...new Set(cluster.flatMap(nodesOf))]);
  const links = rules.flat().flatMap((row) => [
    ...row.sides[0].map((item) => [node(item), node(row)]),
    ...row.sides[1].map((item) => [node(row), node(item)]),
  ]);
  const { clientWidth: width, clientHeight: height } = byId("network");
  layOut(clusters, links, width, height);

  const dots = (subjects) => ({
    x: subjects.map((subject) => node(subject).x),
    y: subjects.map((subject) => node(subject).y),
    customdata: subjects.map((subject) => subject.id),
    hoverinfo: "text",
  });
  const named = [...nodeOf.keys()].filter((subject) => !subject.sides);
  // A label goes on the side that its arrows leave free.
  const rise = (end) => links.reduce((sum, [a, b]) => sum + (a === end ? b.y - a.y : b === end ? a.y - b.y : 0), 0);
  const itemTrace = {
    ...dots(named),
    mode: "markers+text",
    text: named.map((item) => plotText(item.name, LABEL_LETTERS)),
    hovertext: named.map((item) => plotText(item.name)),
    textposition: named.map((item) => (rise(node(item)) > 0 ? "bottom center" : "top center")),
    textfont: { size: 11.5, shadow: "auto" },
    marker: { size: 8, color: "#fff", line: { color: COLOURS.ink, width: 1.3 } },
  };
  const ruleTrace = {
    ...dots(rules.flat()),
    mode: "markers",
    hovertext: rules.flat().map(hoverText),
    marker: { ...liftMarker(rules.flat()), colorbar: undefined, showscale: false, size: 13 },
  };
  const arrowTrace = {
    x: links.flatMap(([a, b]) => [a.x, b.x, null]),
    y: links.flatMap(([a, b]) => [a.y, b.y, null]),
    mode: "lines+markers",
    hoverinfo: "skip",
    line: { color: COLOURS.pale, width: 1.2 },
    marker: { ...ARROWHEAD, size: links.flatMap(() => [0, 9, 0]) },
  };
  const click = ({ points: [{ curveNumber, customdata: id }] }) =>
    curveNumber === 1 ? selectRows([id]) : select(items[id].name, (row) => row.items.includes(items[id]));
  const fitted = (ends) => ({ ...HIDDEN_AXIS, range: extent([...nodeOf.values()].flatMap(ends)) });
  const layout = {
    xaxis: fitted(({ x, reach }) => [x - reach - 12, x + reach + 12]),
    yaxis: fitted(({ y }) => [y - 24, y + 24]),
  };
  plot("network", [arrowTrace, ruleTrace, itemTrace], layout, { click });
}
