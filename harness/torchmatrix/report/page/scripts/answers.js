// What a search says above the table: the cases that give a pasted error, and what the inventory knows.

const MOST_ERRORS = 5;
let answered = "";

async function showAnswers({ errors, omitted = [], isPending = false }) {
  const query = state.q;
  const panel = find("#answers");
  if (query === answered) return;
  panel.ariaBusy = true;
  answered = isPending ? null : query;
  if (isPending) return;
  const names = await namesFor(query);
  const inventory = names.length > 0 && (await loadInventory());
  if (query !== answered) return;
  const notes = omitted.map((sentence) => element("p", sentence));
  fill(panel, errors && (errors.length > 0 || !names.length) && errorAnswers(errors), inventory && nameAnswers(names, inventory), ...notes);
  panel.ariaBusy = false;
  panel.hidden = !panel.firstChild;
}

function errorAnswers(matches) {
  if (!matches.length) return element("p", "No match: no case here gave this error or warning.");
  const line = ({ item, text }) => element("li", caseLink(item), element("p", text));
  return element("div", element("h2", "Cases that give this message"), element("ul", matches.slice(0, MOST_ERRORS).map(line)));
}

function nameAnswers(names, inventory) {
  const releases = inventory.label(inventory.names.map(() => "measured"), "measured");
  const line = ({ name, text, parameters }) =>
    element("li", element("code", name), " ", element("span", text), parameters.length > 0 && element("p", `Parameters that came or went: ${parameters.join("; ")}`));
  return element("div", element("h2", `From the API inventory of ${releases}`), element("ul", names.map(line)));
}

const shortened = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 1)}…` : text);
