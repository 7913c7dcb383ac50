// The table and its chart. Their markup comes with the page; this hides, folds and marks it.

const timelines = find("#timelines");
const caseGroups = findAll("#timelines > .case");
const areaGroups = findAll("#timelines > .area");
const itemOfGroup = new Map(caseGroups.map((group, place) => [group, data.cases[place]]));

function setHidden(node, hidden) {
  if (node.hidden !== hidden) node.hidden = hidden;
}

function showTable(items) {
  const shown = new Set(items);
  const areas = new Set(items.map((item) => item.area));
  for (const [group, item] of itemOfGroup) group.classList.toggle("out", !shown.has(item));
  for (const group of areaGroups) setHidden(group, !areas.has(group.dataset.area));
  if (!state.device) delete timelines.dataset.device;
  else if (timelines.dataset.device !== state.device) timelines.dataset.device = state.device;
  findAll("#timelines .slot").forEach((heading, place) => heading.classList.toggle("chosen", data.slots[place].name === state.at));
  for (const bar of findAll("#chart .bar")) bar.ariaPressed = bar.dataset.at === state.at;
  for (const button of findAll("#chart [data-kind]")) button.ariaPressed = button.dataset.kind === state.kind;
  for (const piece of findAll("#chart .bar i")) piece.classList.toggle("dimmed", Boolean(state.kind) && !piece.matches(`.${state.kind}`));
}

/** The label of the last column that a cell covers. */
function columnUnder(cell) {
  const row = cell.parentElement;
  const cells = [...row.querySelectorAll("td")];
  const end = cells.slice(0, cells.indexOf(cell) + 1).reduce((sum, one) => sum + one.colSpan, 0);
  const slot = data.slots[end - 1].name;
  return data.columns.find((column) => column.slot === slot && column.lane === row.dataset.lane)?.label ?? "";
}

function listenToTable() {
  timelines.addEventListener("click", (event) => {
    const group = event.target.closest(".case");
    const target = event.target.closest("a, .fold, td:not(.absent)");
    if (!group || !target || !isPlainClick(event)) return;
    event.preventDefault();
    if (target.matches(".fold")) target.ariaExpanded = group.classList.toggle("open");
    else go({ case: itemOfGroup.get(group).id, on: target.matches("td") ? columnUnder(target) : "" });
  });
  // A narrow cell has room for its sign alone.
  timelines.addEventListener("mouseover", (event) => {
    const cell = event.target.closest("td");
    if (cell) cell.title ||= [...cell.querySelectorAll(":not(b)")].map((part) => part.textContent).join(" · ");
  });
  find("#chart")?.addEventListener("click", (event) => {
    const [key, value] = Object.entries(event.target.closest("button")?.dataset ?? {})[0] ?? [];
    if (key) go({ [key]: state[key] === value ? "" : value });
  });
}
