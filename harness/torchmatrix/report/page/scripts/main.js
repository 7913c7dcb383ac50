// From the state to what is shown.

let listed = null;

function show() {
  settleState();
  // Opening a case leaves what lies behind it as it is, the reader's place and focus included.
  const list = addressOf({ ...state, case: casesById.has(state.case) ? "" : state.case, on: "" });
  if (list !== listed) showList();
  listed = list;
  showCase();
}

function showList() {
  const found = search(state.q);
  const wanted = data.cases.filter((item) => (found.items?.has(item) ?? true) && passesFilters(item));
  const items = isUpgrading() ? wanted : wanted.filter(passesChart);
  if (isUpgrading()) showUpgrade(items);
  else showTable(items);
  setHidden(find("#overview"), isUpgrading());
  setHidden(find("#upgrade"), !isUpgrading());
  setHidden(find("#nothing"), items.length > 0);
  showControls(items.length);
  showAnswers(found);
}

function followAddress() {
  readAddress();
  show();
}

listenToControls();
listenToTable();
listenToSheet();
for (const link of findAll(".findings a")) {
  const changes = Object.fromEntries(new URLSearchParams(link.hash.slice(1)));
  link.addEventListener("click", (event) => isPlainClick(event) && (event.preventDefault(), go(changes)));
}
addEventListener("popstate", followAddress);
followAddress();
// The first search would otherwise wait for these.
for (const prepare of [haystacks, knownMessages, loadInventory]) (window.requestIdleCallback ?? setTimeout)(prepare);
