// Finding cases from a pasted traceback or warning, as `torchmatrix explain` does.
// Python derives the patterns, the limits and each message's template (search_data.py). This file only applies
// them to the pasted text, and a test holds its answers to those of `explain`.

const rules = data.search;
const commonplace = new Set(rules.commonplace);
const dtypeOrDevice = new RegExp(`^(?:${rules.dtypeOrDevice})$`);

const squash = (text) => text.toLowerCase().replace(/[^a-z]+/g, "");
const lettersIn = (phrases) => phrases.reduce((sum, phrase) => sum + phrase.length, 0);
const statementOf = (category, text, start) => ({ category, text, start, letters: squash(text) });

/** Compares two lists of numbers as Python compares tuples, so that the greater comes first. */
function greaterFirst(keys, others) {
  const position = keys.findIndex((key, at) => key !== others[at]);
  return position < 0 ? 0 : others[position] - keys[position];
}

/** Returns the distinct statements, the last first, and the number of characters that are in none. */
function splitStatements(text) {
  const distinct = new Map();
  let [end, uncompared] = [text.length, 0];
  for (const match of [...text.matchAll(rules.classEnd)].reverse()) {
    const classStart = match.index - text.slice(Math.max(match.index - rules.maxClass, 0), match.index).match(/\w*$/)[0].length;
    const start = match.index + match[0].length;
    const statement = statementOf(text.slice(classStart, start - 2), text.slice(start, Math.min(end, start + rules.maxStatement)), start);
    const key = [statement.category, statement.letters, ...statement.text.matchAll(rules.quotedName)].join(" ");
    if (!distinct.has(key)) distinct.set(key, statement);
    uncompared += Math.max(end - start - rules.maxStatement, 0);
    end = classStart;
  }
  const start = Math.max(end - rules.maxStatement, 0);
  const opening = text.slice(start, end);
  if (!distinct.size || !opening.match(rules.frame)) distinct.set("", statementOf("", opening, start));
  return [[...distinct.values()], uncompared + Math.max(start - 1, 0)];
}

/** Returns as many as are looked up, in order. Repeats of a first line go first, and then warnings. */
function chooseStatements(statements) {
  const firstLines = new Set();
  const ranked = statements.map((statement) => {
    const firstLine = `${statement.category} ${squash(statement.text.split("\n", 1)[0])}`;
    const rank = [!firstLines.has(firstLine), statement.category !== "" && !statement.category.endsWith("Warning")];
    firstLines.add(firstLine);
    return { statement, rank };
  });
  ranked.sort((first, second) => greaterFirst(first.rank, second.rank));
  const chosen = new Set(ranked.slice(0, rules.maxStatements).map(({ statement }) => statement));
  return statements.filter((statement) => chosen.has(statement));
}

/** Cleans a text, and splits it into its errors and warnings. `isSearch` is set for a few words on one line. */
function readPasted(given) {
  const clean = (text, [source, replacement]) => text.replace(new RegExp(source, "g"), replacement);
  const text = rules.cleaning.reduce(clean, `\n${given.slice(-rules.maxCharacters)}`);
  const [distinct, uncompared] = splitStatements(text);
  const chosen = chooseStatements(distinct);
  const counts = { start: given.length - rules.maxCharacters, output: uncompared, statements: distinct.length - chosen.length };
  const omitted = Object.keys(counts).filter((key) => counts[key] > 0).map((key) => rules.omissions[key].replace("{count}", counts[key].toLocaleString("en")));
  const notices = new Map();
  for (const match of text.matchAll(rules.crashNotice)) if (!notices.has(match[0])) notices.set(match[0], statementOf("", match[0], match.index));
  const statements = [...chosen, ...[...notices.values()].slice(0, Object.keys(rules.crashNotices).length)];
  const isPlainLine = !notices.size && !text.trim().includes("\n") && !text.match(rules.classEnd);
  return { text, statements, omitted, isSearch: isPlainLine && identifiersIn(text).length <= rules.maxWords };
}

const identifiersIn = (text) => text.match(new RegExp(rules.identifier, "g")) ?? [];

/** Tells whether the letters begin with the template's runs, in order. */
function opensWith(letters, template) {
  let end = 0;
  return template.runs.every((run, position) => {
    const gap = letters.slice(end, end + run.length + (position ? rules.maxGap : 0)).indexOf(run);
    if (gap < 0 || (gap > 0 && !template.has_free_gaps && !dtypeOrDevice.test(letters.slice(end, end + gap)))) return false;
    end += gap + run.length;
    return true;
  });
}

/** Tells whether the statement is a distinctive piece of the message. */
function isPieceOf(message, { letters, text }) {
  if (letters.length < rules.minPiece || letters.length > rules.maxPiece || !message.letters.includes(letters)) return false;
  const words = new Set(text.split(/\s+/).map(squash));
  return message.template.words.filter((word) => words.has(word) && !commonplace.has(word)).length >= rules.minPieceWords;
}

/** Returns `[explained, share of names, same class]` if the statement matches the message, and else null. */
function fitOf(message, statement) {
  const { template } = message;
  const has = (phrase) => statement.letters.includes(phrase);
  const present = lettersIn(template.phrases.filter(has));
  const lacking = lettersIn(template.phrases) - present;
  const holds = {
    distinctive: () => lacking <= template.tolerance * present || (template.opening.length > 0 && template.opening.every(has)) || isPieceOf(message, statement),
    python: () => !lacking && template.required.every((name) => statement.text.replace(/\s+/g, "").includes(name)),
    common: () => !lacking && opensWith(statement.letters, template) && template.required.every(has),
  };
  if (!present || !holds[template.kind]()) return null;
  const sameNames = template.names.length ? template.names.filter(has).length / template.names.length : 1;
  return [present - lacking, sameNames, message.category.replace(/^_+/, "") === statement.category.replace(/^_+/, "")];
}

/** Returns the groups of rows that show a fitting message, in any wording, in the variant that has the best. */
function groupsShowing(groups, fitting) {
  const { variant } = groups.find((group) => group.messages.includes(fitting[0]));
  const sharedRules = groups.filter((group) => fitting.includes(group.raised)).map((group) => group.rule);
  const shows = (group) => group.messages.some((id) => fitting.includes(id)) || (group.rule && sharedRules.includes(group.rule));
  return groups.filter((group) => group.variant === variant && shows(group));
}

/** Null until `knownMessages` has unpacked it. */
let messageIndex = null;

const knownMessages = once(async () => {
  const { templates, messages, cases } = await unpackText(data.messages);
  messageIndex = { cases, messages: messages.map((message) => ({ ...message, template: templates[message.template] })) };
});

/** Returns `[{item, text}]` for the cases that gave one of the errors or warnings, the best first. */
function casesForError({ text, statements }) {
  const { messages, cases } = messageIndex;
  const fits = messages.map((message) => {
    for (const [position, statement] of statements.entries()) {
      const fit = fitOf(message, statement);
      if (fit) return [-position, ...fit];
    }
  });
  const context = statements.map(({ start, text: own }) => text.slice(Math.max(start - rules.maxTraceback, 0), start + own.length)).join(" ");
  const names = new Set(identifiersIn(`${context} ${context.replaceAll("\n", "")}`));
  const matches = cases.flatMap((known) => {
    const clues = known.clues.filter((clue) => names.has(clue));
    const needsClue = (id) => messages[id].needsClue || known.incidental.includes(id);
    const hasClue = (id) => !needsClue(id) || clues.some((clue) => !messages[id].template.words.includes(clue));
    const fitting = known.messages.filter((id) => fits[id] && hasClue(id)).sort((id, other) => greaterFirst(fits[id], fits[other]));
    if (!fitting.length) return [];
    const [lateness, explained, sameNames, sameClass] = fits[fitting[0]];
    const showing = groupsShowing(known.groups, fitting);
    const [isSubject, hasFix] = [0, 1].map((merit) => showing.some((group) => group.merits[merit]));
    const releases = new Set(showing.flatMap((group) => group.releases)).size;
    const rank = [lateness, explained, isSubject, clues.length, sameNames, known.isCommon, hasFix, sameClass, releases];
    return [{ item: casesById.get(known.id), text: messages[fitting[0]].text, rank }];
  });
  return matches.sort((first, second) => greaterFirst(first.rank, second.rank));
}
