// The table, with its search, filters, sorting and pages. Text enters the page only as text nodes.

const PAGE_SIZE = 15;
const collator = new Intl.Collator("en", { numeric: true });
const view = { sort: null, page: 0, matching: rows, selection: null };

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const itemTag = (item) => element("span", { className: item.absent ? "item absent" : "item" }, item.name);
const groupColumn = { title: "Group", value: (row) => row.group, cell: (row) => [row.group] };
const sideColumn = (title, side) => ({
  title,
  value: (row) => row.sideNames[side],
  cell: (row) => row.sides[side].map(itemTag),
});
const measureColumn = (measure) => ({
  measure,
  title: titleOf(measure),
  value: (row) => row.measures[measure],
  cell: (row) => [formatMeasure(measure, row.measures[measure])],
  bounds: ["min", "max"].map((end) => element("input", {
    type: "number",
    step: "any",
    placeholder: isShare(measure) ? `${end} %` : end,
    ariaLabel: `${end} ${measure}`,
  })),
});
const columns = [
  ...(data.groups.length ? [groupColumn] : []),
  ...(isRules ? ["If a basket has", "then it has"] : ["Items"]).map(sideColumn),
  ...data.measures.map(measureColumn),
];
const classOf = (column) => (column.measure ? "number" : "");

// A menu is filled when it is first reached: thousands of options would slow the opening of the page.
function offer(menu, options) {
  menu.onpointerenter = menu.onfocus = () => {
    menu.onpointerenter = menu.onfocus = null;
    for (const option of options()) menu.add(option);
  };
}

function buildTable() {
  for (const column of columns) {
    const button = element("button", { type: "button", onclick: () => sortBy(column) }, column.title);
    const bounds = element("div", {}, ...(column.bounds ?? []));
    column.header = element("th", { className: classOf(column) }, button, bounds);
  }
  document.querySelector("thead").append(element("tr", {}, ...columns.map((column) => column.header)));
  offer(byId("item"), () => items.map((item) => new Option(item.name, item.id)));
  offer(byId("group"), () => data.groups.toSorted(collator.compare).map((group) => new Option(group, group)));
  view.sort = { column: columns.find(({ measure }) => measure === data.sort.key), descending: data.sort.descending };
  byId("previous").onclick = () => drawTable(view.page - 1);
  byId("next").onclick = () => drawTable(view.page + 1);
}

function sortBy(column) {
  view.sort = { column, descending: view.sort.column === column ? !view.sort.descending : Boolean(column.measure) };
  drawTable();
}

// A missing value comes last in either direction.
function compareRows(first, second) {
  const { column, descending } = view.sort;
  const [a, b] = [column.value(first), column.value(second)];
  if (a === null || b === null) return (a === null) - (b === null);
  return (column.measure ? (a > b) - (a < b) : collator.compare(a, b)) * (descending ? -1 : 1);
}

// One test for each bound that is filled in. Shares are typed as percentages.
function boundTests({ measure, value, bounds = [] }) {
  return bounds.flatMap((input, isMax) => {
    if (input.value === "") return [];
    const bound = isShare(measure) ? +(input.value / 100).toPrecision(15) : +input.value;
    return [(row) => value(row) !== null && (isMax ? value(row) <= bound : value(row) >= bound)];
  });
}

function matchingRows() {
  const [search, item, side, group] = ["search", "item", "side", "group"].map((id) => byId(id).value);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const tests = [
    ...words.map((word) => (row) => [row.group, ...row.sideNames].some((text) => text.toLowerCase().includes(word))),
    ...columns.flatMap(boundTests),
    (row) => item === "" || (row.sides[side] ?? row.items).includes(items[item]),
    (row) => group === "" || row.group === group,
  ];
  return rows.filter((row) => tests.every((test) => test(row)));
}

function drawTable(page = 0) {
  const found = view.matching.filter(view.selection?.test ?? (() => true)).sort(compareRows);
  const [start, end] = [page * PAGE_SIZE, Math.min((page + 1) * PAGE_SIZE, found.length)];
  const cells = (row) => columns.map((column) => element("td", { className: classOf(column) }, ...column.cell(row)));
  const lines = found.slice(start, end).map((row) => element("tr", {}, ...cells(row)));
  document.querySelector("tbody").replaceChildren(...lines);
  for (const column of columns) {
    column.header.ariaSort = column !== view.sort.column ? null : view.sort.descending ? "descending" : "ascending";
  }
  view.page = page;
  byId("previous").disabled = page === 0;
  byId("next").disabled = end === found.length;
  byId("selection").hidden = !view.selection;
  byId("selection").textContent = `${view.selection?.name} ✕`;
  byId("status").textContent = found.length
    ? `${asWhole(start + 1)}–${asWhole(end)} of ${asWhole(found.length)}`
    : `No ${data.kind} in this report match.`;
}

// Narrows the table to what was picked in a plot.
function select(name, test) {
  view.selection = { name, test };
  drawTable();
}

function selectRows(ids) {
  const chosen = new Set(ids);
  select(`${asWhole(chosen.size)} selected in the plot`, (row) => chosen.has(row.id));
}
