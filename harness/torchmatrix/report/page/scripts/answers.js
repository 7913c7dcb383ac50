// What a search says above the table: the cases that give a pasted error, and what the inventory knows.

const MOST_ERRORS = 5;
let answered = "";

async function showAnswers({ errors, omitted = [], isSearch = false, isPending = false }) {
  const query = state.q;
  const panel = find("#answers");
  if (query === answered) return;
  panel.ariaBusy = true;
  answered = isPending ? null : query;
  if (isPending) return;
  const findings = await findingsOf(errors ?? []);
  const names = !findings.length && (!errors || isSearch) ? await namesFor(query) : [];
  const inventory = (names.length > 0 || findings.some((finding) => finding.names.length)) && (await loadInventory());
  const swept = names.length > 0 && (await sweptAnswers(names, inventory));
  if (query !== answered) return;
  const unmatched = unmatchedOf(errors ?? [], findings);
  fill(
    panel,
    unmatched && element("div", element("strong", rules.phrases.unmatched), " ", unmatched),
    errors && !isSearch && !findings.length && element("p", "No match: no case here gave this error or warning."),
    findings.map((finding) => findingAnswer(finding, inventory, unmatched)),
    names.length > 0 && nameAnswers(names, inventory),
    swept,
    omitted.map((sentence) => element("p", sentence)),
  );
  panel.ariaBusy = false;
  panel.hidden = !panel.firstChild;
}

/** Returns those of the matched statements that have an answer, each with the names that it misses. */
async function findingsOf(errors) {
  const findings = [];
  for (const matched of errors) {
    const names = matched.general?.isInstallation ? [] : await namesMissedIn(matched.statement);
    if (matched.general || matched.hits.length || names.length) findings.push({ ...matched, names });
  }
  return findings;
}

/** Returns the label of the last error, if it has no answer while another statement has. */
const unmatchedOf = ([last], [first]) => (first && last.statement.isError && first.statement.label !== last.statement.label ? last.statement.label : null);

/** Returns what the inventory knows of the names that a statement misses, as far as they are torch's. */
async function namesMissedIn(statement) {
  const [missed] = missingNames(statement.text);
  if (!missed) return [];
  const isBare = missed.kind === "member" || missed.kind === "argument";
  const isTensors = missed.owner === "Tensor" && !rules.otherTensors.some((library) => statement.names().has(library));
  const isOwn = missed.kind === "member" ? isTensors || missed.key.match(rules.ownName) : missed.owner.match(rules.ownName);
  if (isBare && !isOwn && !statement.names().has("torch")) return [];
  const names = await namesFor(`Error: ${statement.text}`);
  const inventory = names.length > 0 && (await loadInventory());
  return names.flatMap((answer) => {
    const history = inventory.history(answer.name.split("(")[0]);
    const isEverywhere = history.every((lookup) => (missed.kind === "argument" ? takes(lookup, missed.key) : lookup.state) === "present");
    if (isBare) return isEverywhere ? [] : [answer];
    const isModule = history.findLast(isPresent).entry.facts.includes("module");
    const needsImport = isModule && statement.compact.includes(rules.onAccess) && !(isEverywhere && missed.owner === "torch");
    const key = missed.kind === "module" && !isModule ? "no module" : needsImport ? "not imported" : isEverywhere && "everywhere";
    return [{ ...answer, note: key && rules.notes[key].replaceAll("{name}", answer.name).replace("{releases}", releasesOf(inventory)) }];
  });
}

function findingAnswer({ statement, role, general, causes, hits, names }, inventory, unmatched) {
  const { phrases } = rules;
  const shown = causes.filter(({ isShown }) => isShown);
  const possible = causes.filter(({ isShown }) => !isShown);
  const hitLine = ({ item, text, isClaimed }) => element("li", caseLink(item), element("p", isClaimed ? `${text} (${phrases.fromSources})` : text));
  const causeLine = ({ text, tell, case: id }) => element("li", text, tell && element("p", `${phrases.tell} ${tell}`), casesById.has(id) && element("p", caseLink(casesById.get(id))));
  const section = (selector, title, lines) => lines.length > 0 && element(selector, element("h2", title), element("ul", lines));
  const cases = section("div.matched", "Cases that give this message", hits.slice(0, MOST_ERRORS).map(hitLine));
  const others = section("div", shown.length ? phrases.otherCauses : phrases.causes, possible.map(causeLine));
  return [
    (role !== "the text" || unmatched) && element("div", element("strong", `For ${role}:`), " ", statement.label),
    general && element("div.meaning", general.meaning),
    names.length > 0 && nameAnswers(names, inventory),
    shown.map(({ text }) => element("div", `${phrases.shown} ${text}`)),
    shown.length ? [cases, others] : [others, cases],
  ];
}

const releasesOf = (inventory) => inventory.label(inventory.names.map(() => "measured"), "measured");

function nameAnswers(names, inventory) {
  const line = ({ name, text, parameters, note }) =>
    element("li", element("code", name), " ", element("span", text), note && element("p", note), parameters.length > 0 && element("p", `Parameters that came or went: ${parameters.join("; ")}`));
  return element("div", element("h2", `From the API inventory of ${releasesOf(inventory)}`), element("ul", names.map(line)));
}
