// What the sweep found. A test holds `sweptBetween` and `sweptAbout` to the answers of `diff` and `since`.

const SWEPT = "Found by the sweep";

/** Resolves to the shipped sweep, or to null on a page that has none. */
const loadSweep = once(async () => (find("#sweep") ? unpack("sweep") : null));

/** Returns the changes from one column of the sweep to another, the most likely to be met first. */
function sweptBetween(sweep, old, now, findings = sweep.findings) {
  const changes = new Map();
  for (const { apis, code, shown, rank, isStream, isSpecial, like, pairs } of findings) {
    const [own, title, isRelief] = pairs[`${like[old]} ${like[now]}`] ?? [];
    if (!title) continue;
    const wider = isSpecial ? [...changes].find(([, change]) => change.isStream && change.apis.has(apis[0])) : null;
    const key = wider?.[0] ?? own;
    const sides = [old, now].map((place) => ({ torch: sweep.columns[place].torch, shown: shown[place] }));
    if (!changes.has(key)) changes.set(key, { title, isRelief, isStream, rank, code, sides, apis: new Set() });
    for (const api of apis) changes.get(key).apis.add(api);
  }
  return [...changes.values()].sort((a, b) => a.isRelief - b.isRelief || a.rank - b.rank || b.apis.size - a.apis.size);
}

/** Returns the changes of some APIs, oldest first, each between the nearest releases that were compared. */
function sweptAbout(sweep, apis) {
  const steps = new Map();
  for (const finding of sweep.findings.filter((each) => each.apis.some((api) => apis.has(api)))) {
    const compared = [...finding.like.keys()].filter((place) => finding.like[place] !== null);
    compared.slice(1).forEach((now, index) => {
      const step = now * sweep.columns.length + compared[index];
      steps.set(step, [...(steps.get(step) ?? []), finding]);
    });
  }
  const count = sweep.columns.length;
  return [...steps].sort(([a], [b]) => a - b).flatMap(([step, own]) => sweptBetween(sweep, step % count, Math.floor(step / count), own));
}

function sweptView({ title, apis, code, sides }) {
  const others = [...apis].slice(1);
  const side = ({ torch, shown }) => element("div.observation", element("b", torch), longText("", shown, 160));
  const listing = element("div.listing", element("pre", { tabindex: 0 }, code), copyButton("Copy", `Copy the code of: ${title}`, () => code));
  return element(
    "li.change.swept",
    element("div", element("strong", title), others.length > 0 && element("p", shortened(`Also ${others.join(", ")}`, 200))),
    sides.map(side),
    element("details", element("summary", "Code"), listing),
  );
}

async function showSweptChanges(node, from, to, query) {
  const sweep = await loadSweep();
  if (!sweep) return;
  const [old, now] = [from, to].map((torch) => sweep.columns.findIndex((column) => column.torch === torch));
  if (old < 0 || now < 0) return fill(node, element("p.muted", `The shipped sweep does not have ${old < 0 ? from : to}, so generated calls were not compared.`));
  const wanted = fullName(query.trim()).toLowerCase();
  const changes = sweptBetween(sweep, old, now).filter(({ apis }) => [...apis].some((api) => api.toLowerCase().includes(wanted)));
  const [before, after] = [old, now].map((place) => sweep.columns[place].label);
  const note = element("p.muted", `The sweep compared generated calls, from ${before} to ${after}; ordinary inputs come first.`);
  fill(
    node,
    foldedList("swept", SWEPT, changes.filter(({ isRelief }) => !isRelief), sweptView, { open: true, atFirst: 10 }),
    foldedList("swept-reliefs", `${SWEPT}: calls that failed, warned or had no gradient`, changes.filter(({ isRelief }) => isRelief), sweptView),
    changes.length > 0 && [note, confoundersNote(sweep.confounders[`${old} ${now}`] ?? [])],
  );
}

/** Returns a folded list for each name that the sweep found a change in. */
async function sweptAnswers(names, inventory) {
  const sweep = await loadSweep();
  const homes = (name) => new Set([name, ...inventory.history(name).filter(isPresent).map((lookup) => lookup.name)]);
  const listOf = ({ name }) => {
    const own = homes(name);
    const twins = sweep.findings.flatMap(({ apis }) => apis).filter((api) => api.endsWith(name.slice(name.lastIndexOf("."))));
    const apis = [...new Set(twins)].filter((api) => [...homes(api)].some((home) => own.has(home)));
    return foldedList("swept", `${SWEPT} in ${name}`, sweptAbout(sweep, new Set([...own, ...apis])), sweptView);
  };
  return sweep ? names.map(listOf) : [];
}
