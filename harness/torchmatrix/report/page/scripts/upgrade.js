// The upgrade view: what differs between any two builds, worst first.

const GROUPS = { ...data.sections, wording: "Wording alone" };
const ROWS_AT_FIRST = 40;

const isUpgrading = () => Boolean(state.from && state.to);

/** The section of `torchmatrix diff`, as Python has worked it out. Null where nothing changes. */
const groupOf = (variant, before, after) => variant.groups[before.like][after.like] || null;

/** The places of the two columns, in each lane where both builds were measured. */
function columnPairs() {
  const placeOf = (slot, lane) => data.columns.findIndex((column) => column.slot === slot && column.lane === lane.name);
  return data.lanes
    .filter((lane) => !state.device || lane.device === state.device)
    .map((lane) => [placeOf(state.from, lane), placeOf(state.to, lane)])
    .filter((pair) => !pair.includes(-1));
}

/** What is set side by side. Of saved files, those of each side are held against their own load there. */
function sidesOf(item, pairs) {
  if (!("coverage" in item)) {
    return item.variants.flatMap((variant) =>
      pairs.map(([old, place]) => ({ variant, label: variant.label, place, before: entryAt(variant, old), after: entryAt(variant, place) })),
    );
  }
  const everyParams = [...new Set(item.variants.map((variant) => variant.params))];
  const savedBy = (params, [old, place], isRollback) => {
    const saver = isRollback ? place : old;
    const variant = item.variants.find((each) => each.params === params && each.savers[saver]);
    const [before, after] = [old, place].map((loader) => (variant?.savers[saver][loader] === "1" ? entryAt(variant, loader) : undefined));
    const label = [params, `saved by ${data.columns[saver].slot}`].filter(Boolean).join(", ");
    return { variant, label, place, before, after, isRollback };
  };
  const isWanted = ([old]) => item.lanes[data.columns[old].device];
  return everyParams.flatMap((params) => pairs.filter(isWanted).flatMap((pair) => [false, true].map((back) => savedBy(params, pair, back))));
}

function rollbackGroupOf(variant, before, after) {
  const group = groupOf(variant, after, before);
  return ["silent", "errors"].includes(group) ? "rollback" : group === "uncompared" ? group : null;
}

/** The changes by group, and the cases of which something lacks a measurement on either side. */
function compare(items, pairs) {
  const groups = Object.fromEntries(Object.keys(GROUPS).map((name) => [name, []]));
  const unknown = [];
  for (const item of items) {
    const changes = new Map();
    const wanted = sidesOf(item, pairs).filter(({ before, after }) => ![before, after].some((entry) => entry?.verdict === "skipped"));
    const measured = wanted.filter(({ before, after }) => isMeasured(before) && isMeasured(after));
    if (!measured.length || measured.length < wanted.length) unknown.push(item);
    for (const side of measured) {
      const group = (side.isRollback ? rollbackGroupOf : groupOf)(side.variant, side.before, side.after);
      if (group === "uncompared" && unknown.at(-1) !== item) unknown.push(item);
      if (!group || group === "uncompared") continue;
      // Devices on which a variant changes in the same way share a line.
      const key = [group, side.label, side.variant.label, side.before.seen, side.after.seen].join();
      if (!changes.has(key)) changes.set(key, { ...side, item, devices: [], group });
      changes.get(key).devices.push(data.columns[side.place].lane);
    }
    for (const change of changes.values()) groups[change.group].push(change);
  }
  return { groups, unknown };
}

function changeView({ item, variant, label, before, after, place, devices }) {
  const where = [label, data.lanes.length > 1 && `on ${devices.join(" and ")}`].filter(Boolean).join(" · ");
  return element(
    "li.change",
    element("div", stateLink("a", { case: item.id, on: data.columns[place].label }, item.title), element("p", where)),
    observationView(variant, before, { limit: 160, heading: state.from }),
    observationView(variant, after, { limit: 160, heading: state.to }),
  );
}

/** A heading that unfolds to a list. Rows are made when they are first wanted. */
function foldedList(name, title, things, view, { open = false, list = "ul", atFirst = ROWS_AT_FIRST } = {}) {
  if (!things.length) return null;
  const rows = element(list);
  const more = element("button", { type: "button", onclick: () => (fill(rows), add(things), more.remove()) }, `Show all ${things.length}`);
  const add = (some) => some.forEach((thing) => rows.append(view(thing)));
  const start = once(() => (add(things.slice(0, atFirst)), true));
  if (open) start();
  const summary = element("summary", title, element("span", ` ${things.length.toLocaleString("en")}`));
  return element("details.group", { open, "data-group": name, ontoggle: start }, summary, rows, things.length > atFirst && more);
}

function confoundersOf(pairs) {
  const { texts, pairs: known } = data.confounders;
  return [...new Set(pairs.flatMap((pair) => known[pair.join(" ")] ?? []))].map((index) => texts[index]);
}

function showUpgrade(items) {
  const pairs = columnPairs();
  const heading = element("h2", `From ${state.from} to ${state.to}`);
  const back = stateLink("a", { from: "", to: "" }, "Back to the timelines");
  if (!pairs.length) return fill(find("#upgrade"), heading, element("p", "These two were not measured on the same device and machine. ", back));
  const { groups, unknown } = compare(items, pairs);
  const { wording, ...others } = groups;
  const changed = new Set(Object.values(others).flat().map((change) => change.item));
  const devices = pairs.map(([place]) => data.columns[place].lane).join(" and ");
  const lists = Object.entries(GROUPS).map(([name, title]) => foldedList(name, title, groups[name], changeView, { open: name !== "wording" }));
  const [swept, names] = [element("div"), element("div")];
  fill(
    find("#upgrade"),
    heading,
    element("p", `On ${devices}, the behaviour changes in ${changed.size} of ${counted(items.length, "case")}. `, unknown.length > 0 && `${unknown.length} can't be compared in full. `, back),
    confoundersNote(confoundersOf(pairs)),
    lists,
    swept,
    foldedList("unknown", "Not measured on both, or not comparable", unknown, (item) => element("li", caseLink(item))),
    names,
  );
  const [from, to] = [state.from, state.to].map((name) => data.slots.find((slot) => slot.name === name).torch);
  if (pairs.some(([place]) => data.columns[place].device === "cpu")) showSweptChanges(swept, from, to, state.q);
  showNameChanges(names, from, to);
}

async function showNameChanges(node, from, to) {
  const found = await namesBetween(from, to, state.q);
  const list = (name, title) => foldedList(`${name}-names`, title, found[name], (text) => element("li", text), { list: "ul.names", atFirst: 300 });
  if (found) fill(node, list("removed", "API names and parameters removed"), list("added", "API names and parameters added"));
}
