// The table, with its search, filters, sorting and pages. Text enters the page only as text nodes.

const PAGE_SIZE = 15;
const collator = new Intl.Collator("en", { numeric: true });
const view = { sort: null, page: 0, filters: [], matching: rows, selection: null };

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const itemTag = ({ name, absent, code }) =>
  element("span", { className: absent ? "item absent" : "item", title: code }, name);
const groupColumn = { title: "Group", className: "group", value: (row) => row.group, cell: (row) => [row.group] };
const sideColumn = (title, side) => ({
  title,
  className: side ? "then" : "",
  value: (row) => row.sideNames[side],
  cell: (row) => row.sides[side].map(itemTag),
});
const stepTags = (step, i) =>
  step.map((item, place) => element("span", { className: "in-step" }, place ? "+ " : i ? "→ " : "", itemTag(item)));
const stepsColumn = (title) => ({
  title,
  className: "",
  value: (row) => row.sideNames.join(" → "),
  cell: (row) => row.sides.flatMap(stepTags),
});
const measureColumn = ({ name, title, isShare }, i) => ({
  measure: name,
  title,
  className: "number",
  unit: isShare ? "%" : "",
  value: (row) => row.values[i],
  cell: (row) => [row.cells[i]],
  bounds: ["min", "max"].map((end) =>
    element("input", { type: "number", step: "any", placeholder: end, ariaLabel: `${end} ${name}` })),
});
const columns = [
  ...(data.groups.length ? [groupColumn] : []),
  ...data.sides.map(data.inSteps ? stepsColumn : sideColumn),
  ...data.measures.map(measureColumn),
];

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
    const bounds = element("div", {}, ...(column.bounds ?? []).flatMap((input) => [input, column.unit]));
    column.header = element("th", { className: column.className }, button, bounds);
  }
  document.querySelector("thead").append(element("tr", {}, ...columns.map((column) => column.header)));
  const byName = (a, b) => collator.compare(a.name, b.name);
  offer(byId("item"), () => items.toSorted(byName).map((item) => new Option(item.name, item.id)));
  offer(byId("group"), () => data.groups.toSorted(collator.compare).map((group) => new Option(group, group)));
  view.sort = { ...data.sort, column: columns.find(({ measure }) => measure === data.sort.key) };
  byId("previous").onclick = () => drawTable(view.page - 1);
  byId("next").onclick = () => drawTable(view.page + 1);
}

function sortBy(column) {
  view.sort = { column, descending: view.sort.column === column ? !view.sort.descending : Boolean(column.measure) };
  drawTable();
}

// A missing value comes last in either direction. With no column, the rows keep their order.
function compareRows(first, second) {
  const { column, descending, bySize } = view.sort;
  if (!column) return 0;
  const [a, b] = [column.value(first), column.value(second)];
  if (a === null || b === null) return (a === null) - (b === null);
  if (bySize) return Math.abs(b) - Math.abs(a);
  return (column.measure ? (a > b) - (a < b) : collator.compare(a, b)) * (descending ? -1 : 1);
}

// A filter for each bound that is filled in. Shares are typed as percentages.
function boundFilters({ title, unit, value, bounds = [] }) {
  return bounds.flatMap((input, isMax) => {
    if (input.value === "") return [];
    const bound = unit ? +(input.value / 100).toPrecision(15) : +input.value;
    const test = (row) => value(row) !== null && (isMax ? value(row) <= bound : value(row) >= bound);
    return [{ name: `${title.toLowerCase()} at ${isMax ? "most" : "least"} ${input.value}${unit}`, test }];
  });
}

// It finds the start of a word, in a name, a code or a group. Scripts with no capitals may have no spaces either.
function searchFilter(word) {
  const [letter, literal] = ["[\\p{Lu}\\p{Ll}]", word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")];
  const pattern = new RegExp(`(?<!${letter}(?=${letter}))${literal}`, "iu");
  const found = new Set(items.filter(({ name, code }) => pattern.test(name) || pattern.test(code)));
  return { name: `“${word}”`, test: (row) => pattern.test(row.group) || row.items.some((item) => found.has(item)) };
}

// Each filter has a name in words, and a test of a row.
function activeFilters() {
  const [search, item, side, group] = ["search", "item", "side", "group"].map((id) => byId(id).value);
  const where = side && ` ${byId("side").selectedOptions[0].text}`;
  const itemsThere = (row) => (side ? row.sides.at(side) : row.items);
  return [
    ...search.split(/\s+/).filter(Boolean).map(searchFilter),
    item && { name: items[item].name + where, test: (row) => itemsThere(row).includes(items[item]) },
    group && { name: group, test: (row) => row.group === group },
    ...columns.flatMap(boundFilters),
  ].filter(Boolean);
}

function cellOf(column, row) {
  const cell = element("td", { className: column.className }, ...column.cell(row));
  cell.dataset.title = column.title;
  return cell;
}

function drawTable(page = 0) {
  const found = view.matching.filter(view.selection?.test ?? (() => true)).sort(compareRows);
  const [start, end] = [page * PAGE_SIZE, Math.min((page + 1) * PAGE_SIZE, found.length)];
  const lineOf = (row) => element("tr", {}, ...columns.map((column) => cellOf(column, row)));
  document.querySelector("tbody").replaceChildren(...found.slice(start, end).map(lineOf));
  const direction = view.sort.bySize ? "other" : view.sort.descending ? "descending" : "ascending";
  for (const column of columns) {
    column.header.ariaSort = column === view.sort.column ? direction : null;
  }
  view.page = page;
  byId("previous").disabled = page === 0;
  byId("next").disabled = end === found.length;
  byId("selection").hidden = !view.selection;
  byId("selection").textContent = `${view.selection?.name} ✕`;
  const applied = [...view.filters, view.selection].filter(Boolean).map(({ name }) => name);
  byId("applied").textContent = applied.length ? `Filtered by: ${applied.join(" · ")}` : "";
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
