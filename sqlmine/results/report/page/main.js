// Wires the page: the filters narrow the table and the plots, and a selection in a plot narrows the table further.

let pendingPlots;

function showCards() {
  const group = byId("group").value;
  for (const list of document.querySelectorAll(".cards")) {
    let shown = 0;
    for (const card of list.children) {
      card.hidden = (group !== "" && JSON.parse(card.dataset.group) !== group) || ++shown > data.maxCards;
    }
    list.parentElement.hidden = !shown;
  }
}

// The table answers each keystroke; the plots wait for a pause.
function applyFilters() {
  view.filters = activeFilters();
  view.matching = rows.filter((row) => view.filters.every(({ test }) => test(row)));
  drawTable();
  showCards();
  document.body.classList.remove("ready");
  clearTimeout(pendingPlots);
  pendingPlots = setTimeout(drawPictures, 200);
}

function clearSelection() {
  view.selection = null;
  applyFilters();
}

if (rows.length) {
  buildTable();
  drawTable();
  byId("filters").oninput = applyFilters;
  byId("selection").onclick = clearSelection;
  byId("clear").onclick = () => {
    byId("filters").reset();
    clearSelection();
  };
}
drawPictures();
NARROW.onchange = drawPictures;
