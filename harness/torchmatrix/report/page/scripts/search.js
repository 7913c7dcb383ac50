// Which cases the search and the filters leave.

const haystacks = once(() =>
  data.cases.map((item) => {
    const observations = item.variants.flatMap((variant) => variant.seen);
    const messages = observations.flatMap(({ exception, message, signal, warnings = [] }) => [exception, message, signal, rules.crashNotices[signal], ...warnings.flat()]);
    const labels = item.variants.map((variant) => variant.label);
    const code = [item.setup, item.code].map(sourceOf);
    const parts = [item.id, item.title, item.why, item.apis, item.tags, labels, code, messages];
    return [...new Set(parts.flat())].join("\n").toLowerCase();
  }),
);

function casesForWords(text) {
  const words = text.split(/\s+/).map((word) => word.replace(/\(\)$/, ""));
  const spellings = words.map((word) => [word.toLowerCase(), fullName(word).toLowerCase()]);
  return data.cases.filter((_, position) =>
    spellings.every((ways) => ways.some((way) => haystacks()[position].includes(way))),
  );
}

/**
 * Returns `items`, the set of cases found or null for all, and `errors` where the text was taken for an error.
 * While the messages are being unpacked it returns `isPending`, and then has the list shown again.
 */
function search(query) {
  if (!query.trim()) return { items: null, errors: null };
  const pasted = readPasted(query);
  const byWords = pasted.isSearch ? casesForWords(query.trim()) : [];
  if (byWords.length) return { items: new Set(byWords), errors: null };
  if (!messageIndex) {
    knownMessages().then(showList);
    return { items: null, errors: null, isPending: true };
  }
  const errors = casesForError(pasted);
  if (errors.length) return { items: new Set(errors.map((match) => match.item)), errors, omitted: pasted.omitted };
  if (pasted.isSearch) return { items: new Set(), errors: null };
  // `ValueError: non-leaf` is a few words, though it begins like an error.
  const items = query.trim().includes("\n") ? [] : casesForWords(query.trim().replace(":", " "));
  return { items: new Set(items), errors: items.length ? null : [], omitted: pasted.omitted };
}

function passesFilters(item) {
  if (state.area && item.area !== state.area) return false;
  if (state.tag && !item.tags.includes(state.tag)) return false;
  const lanes = Object.entries(item.lanes).filter(([device]) => !state.device || device === state.device);
  return lanes.some(
    ([, lane]) => (!state.verdict || lane.verdicts.includes(state.verdict)) && (!state.changes || lane.changes),
  );
}

function passesChart(item) {
  if (!state.at && !state.kind) return true;
  return Object.entries(item.charted).some(
    ([slot, kind]) => (!state.at || slot === state.at) && (!state.kind || kind === state.kind),
  );
}
