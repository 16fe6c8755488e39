// The rows that the page holds, and how their values read.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const isRules = data.kind === "rules";

const items = data.items.map(([name, absent], id) => ({ id, absent, name: absent ? `no ${name}` : name }));
const rows = data.rows.map(([group, itemIds, values], id) => {
  const sides = itemIds.map((side) => side.map((item) => items[item]));
  const sideNames = sides.map((side) => side.map((item) => item.name).join(" + "));
  const measures = Object.fromEntries(data.measures.map((name, i) => [name, values[i] === null ? null : +values[i]]));
  return { id, sides, sideNames, measures, items: sides.flat(), group: data.groups[group] ?? "" };
});

const numberFormat = (options) => new Intl.NumberFormat("en-US", options).format;
const asWhole = numberFormat({ maximumFractionDigits: 0 });
const asFixed = numberFormat({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const asSmall = numberFormat({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

const isShare = (measure) => /^(previous_|antecedent_|consequent_)?(support|confidence)$/.test(measure);
const titleOf = (measure) => measure[0].toUpperCase() + measure.slice(1).replaceAll("_", " ");

function formatMeasure(measure, value) {
  if (value === null) return "–";
  if (/(^|_)(count|length|baskets)$/.test(measure)) return asWhole(value);
  if (isShare(measure)) return `${value > 0.999 && value < 1 ? ">99.9" : asSmall(value * 100)}%`;
  if (value === 0 || Math.abs(value) >= 1 || /^(basket_)?value$/.test(measure)) return asFixed(value);
  return Math.abs(value) < 0.001 ? value.toExponential(1) : asSmall(value);
}
