// The sheet that a case opens into.

const FIX_STATES = { proven: "Proven on", runs: "Runs on", fails: "Fails on", "not-run": "Not run on" };
const CHANGES = { outcome: "new outcome", value: "new value", warning: "other warnings", wording: "new wording" };
const sheet = find("#case");
const pageTitle = document.title;

function showCase() {
  const item = casesById.get(state.case);
  if (sheet.dataset.case === (item?.id ?? "")) return;
  sheet.dataset.case = item?.id ?? "";
  document.title = item ? `${item.title} · torchmatrix` : pageTitle;
  if (!item) return sheet.close();
  fill(sheet, caseView(item));
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  find("#case-title").focus();
}

function listenToSheet() {
  const close = () => go({ case: "", on: "" });
  sheet.addEventListener("close", () => sheet.open || close());
  sheet.addEventListener("mousedown", (event) => event.clientX < sheet.getBoundingClientRect().left && close());
}

function caseView(item) {
  const chip = (selector, changes, text) => stateLink(selector, { ...noFilters(), case: "", on: "", ...changes }, text);
  const link = () => new URL(addressOf({ case: item.id }), location.href).href;
  return element(
    "article",
    element(
      "div.top",
      element("code", item.id),
      copyButton("Copy link", "Copy link to this case", link),
      element("button", { type: "button", onclick: () => sheet.close() }, "Close"),
    ),
    element("h2", { id: "case-title", tabindex: -1 }, item.title),
    item.why && element("p.prose", item.why),
    element("div.chips", item.apis.map((api) => chip("a.api", { q: api }, api)), item.tags.map((tag) => chip("a", { tag }, tag))),
    part("Code", codeView(item)),
    part("What torch did", item.coverage && element("p.aside", `* ${item.coverage}`), item.variants.map(variantView), item.background.map(backgroundView)),
    item.fix && part("The fix", fixView(item.fix)),
    item.sources.length > 0 && part("Sources", element("ul", item.sources.map((source) => element("li", webLink(source))))),
    part("Run it again", commandView(item)),
  );
}

const part = (heading, ...children) => [element("h3", heading), children];

function listing(selector, description, pieces) {
  const code = element("code", pieces.map(([name, text]) => (name ? element(`span.${name}`, text) : text)));
  return element(selector, element("pre", { tabindex: 0 }, code), copyButton("Copy", `Copy ${description}`, () => sourceOf(pieces)));
}

function factList(facts) {
  return facts.length > 0 && element("dl", facts.map(([name, value]) => [element("dt", name), element("dd", value)]));
}

/** The case as a script, with the names that a run defines for it. */
function codeView(item) {
  const holder = element("div");
  const draw = (variant) => {
    const blocks = [variant.head, item.setup, item.code].filter((block) => block.length);
    fill(holder, listing("div.listing", "the code", blocks.flatMap((block, place) => (place ? [["", "\n\n"], ...block] : block))));
  };
  const byParams = new Map(item.variants.map((variant) => [variant.params ?? variant.label, variant]));
  draw(item.variants[0]);
  const options = [...byParams.keys()].map((label) => element("option", label));
  const onchange = (event) => draw([...byParams.values()][event.target.selectedIndex]);
  const needs = [
    ["Environment", Object.entries(item.env).map((pair) => pair.join("=")).join(" ")],
    ["Requires", item.requires.join(", ")],
  ];
  return [options.length > 1 && element("select", { "aria-label": "Variant", onchange }, options), holder, factList(needs.filter(([, text]) => text))];
}

function variantView(variant) {
  const lanes = new Set(variant.ranges.map(({ columns }) => data.columns[columns[0]].lane)).size;
  const rangeView = ({ label, columns, partial, change, uncompared, confounders = [] }) => {
    const entries = columns.map((place) => entryAt(variant, place));
    const first = data.columns[columns[0]];
    const varies = (key) => new Set(entries.map((entry) => variant.seen[entry.seen]?.[key])).size > 1;
    const replayed = columns.filter((_, index) => entries[index].isolation === "replay").map((place) => data.columns[place].slot);
    const loose = [varies("value") && "values within tolerance", (varies("stdout") || varies("stderr")) && "other output"];
    return element(
      "li.range",
      element(
        "div",
        element("b", label),
        partial && " *",
        (lanes > 1 || first.lane !== "cpu") && ` on ${first.lane}`,
        change && element("p", CHANGES[change]),
        uncompared && element("p", `Not compared with the one before: ${uncompared}.`),
        confoundersNote(confounders),
        replayed.length > 0 && element("p", `From the warm replay, unchecked: ${replayed.join(", ")}`),
        loose.some(Boolean) && element("p", `As on ${first.slot}; others have ${present(loose).join(" and ")}.`),
      ),
      observationView(variant, entries[0]),
    );
  };
  return [variant.label && element("h4", variant.label), element("ul", variant.ranges.map(rangeView))];
}

const backgroundView = ({ text, where }) =>
  element("p.aside", `On ${where} it also warns about its environment, which counts as no change. ${text}`);

function fixView({ text, code, where }) {
  return [
    text && element("p.prose", text),
    code.length > 0 && listing("div.listing", "the fix", code),
    factList(Object.entries(where).map(([name, label]) => [FIX_STATES[name], label])),
  ];
}

/** For the column whose cell was clicked, else one where the case is unexpected, else the newest. */
function commandView(item) {
  const entriesAt = (place) => item.variants.map((variant) => entryAt(variant, place)).filter(Boolean);
  const where = (test) => [...data.columns.keys()].filter((place) => entriesAt(place).some(test));
  const wanted = where((entry) => entry.verdict !== "skipped");
  const places = wanted.length ? wanted : where(Boolean);
  const measured = where(isMeasured);
  const chosen =
    places.find((place) => data.columns[place].label === state.on) ??
    where((entry) => entry.verdict === "fail").at(-1) ??
    measured.findLast((place) => data.columns[place].device === "cpu") ??
    measured.at(-1) ??
    places.at(-1);
  const holder = element("div");
  const draw = (place) => {
    const column = data.columns[place];
    const dates = [...new Set(entriesAt(place).map((entry) => entry.date))].filter(Boolean).sort();
    const isolation = [...new Set(entriesAt(place).map((entry) => entry.isolation))].filter(Boolean).join(", ");
    const factors = Object.entries(column.facts).map(([title, value]) => [title[0].toUpperCase() + title.slice(1), value]);
    const run = [["Measured", dates.join(", ") || "not run"], ["Isolation", isolation]].filter(([, value]) => value);
    const facts = [...factors, ...run, ...column.notes.map((note) => ["Note", note])];
    fill(
      holder,
      listing("div.listing.command", "the command", [["", `${item.command} ${column.options}`]]),
      column.caveat && element("p.aside", column.caveat),
      factList(facts),
      column.packages.length > 0 &&
        element("details.aside", element("summary", counted(column.packages.length, "package")), column.packages.join(", ")),
    );
  };
  draw(chosen);
  const onchange = (event) => {
    const place = places[event.target.selectedIndex];
    draw(place);
    go({ on: data.columns[place].label }, { replace: true });
  };
  const options = places.map((place) => element("option", { selected: place === chosen }, data.columns[place].label));
  return [element("select", { "aria-label": "Column", onchange }, options), holder];
}
