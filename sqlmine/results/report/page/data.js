// The rows that the page holds.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const items = data.items.map(([name, absent, code], id) => ({ id, name, absent, code }));
const rows = data.rows.map(([group, itemIds, numbers, cells], id) => {
  const sides = itemIds.map((side) => side.map((item) => items[item]));
  const sideNames = sides.map((side) => side.map((item) => item.name).join(" + "));
  const values = numbers.map((number) => (number === null ? null : +number));
  return { id, sides, sideNames, values, cells, items: sides.flat(), group: data.groups[group] ?? "" };
});

const asWhole = new Intl.NumberFormat("en-US").format;
