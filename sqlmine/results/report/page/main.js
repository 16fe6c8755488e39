// Wires the page: the filters narrow the table and the plots, and a selection in a plot narrows the table further.

let pendingPlots;

function drawPlots() {
  if (byId("scatter")) drawScatter(view.matching);
  if (byId("network")) drawNetwork(view.matching);
  if (byId("lattice")) drawLattice();
}

// The table answers each keystroke; the plots wait for a pause.
function applyFilters() {
  view.matching = matchingRows();
  drawTable();
  clearTimeout(pendingPlots);
  pendingPlots = setTimeout(drawPlots, 200);
}

function clearSelection() {
  view.selection = null;
  applyFilters();
}

if (rows.length) {
  buildTable();
  drawTable();
  drawPlots();
  byId("filters").oninput = applyFilters;
  byId("selection").onclick = clearSelection;
  byId("clear").onclick = () => {
    byId("filters").reset();
    clearSelection();
  };
}
if (byId("levels")) drawLevels();
document.body.classList.add("ready");
