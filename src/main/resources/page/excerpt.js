// Shows the failing code among the lines around it.

/** How many lines are shown until the reader asks for more. A step's header says little without the lines below it. */
const LINES_AROUND_COMMAND = { above: 2, below: 1 };
const LINES_AROUND_STEP = { above: 1, below: 5 };

const indentOf = (line) => line.length - line.trimStart().length;

/** Returns the lines to show, each with its number and its text before, in and after the failing code. */
function linesOf(excerpt, around) {
  const above = excerpt.above.slice(Math.max(0, excerpt.above.length - around.above));
  const beside = (text) => ({ before: text, code: "", after: "" });
  const failing = (excerpt.code.length ? excerpt.code : [""]).map((code, i, all) => ({
    isFailing: true,
    before: i === 0 ? excerpt.before : "",
    code,
    after: i === all.length - 1 ? excerpt.after : "",
  }));
  return [...above.map(beside), ...failing, ...excerpt.below.slice(0, around.below).map(beside)]
    .map((line, i) => ({ ...line, number: excerpt.line - above.length + i }));
}

function showLines(listing, lines) {
  const margin = Math.min(...lines.map((line) => line.before + line.code).filter((text) => text.trim()).map(indentOf));
  listing.replaceChildren();
  listing.style.setProperty("--digits", String(lines.at(-1).number).length);
  for (const line of lines) {
    const row = element(listing, "div", line.isFailing ? "line failing" : "line");
    element(row, "span", "number", String(line.number));
    const text = element(row, "code", "", line.before.slice(margin));
    if (line.code) element(text, "mark", "", line.code.slice(Math.max(0, margin - line.before.length)));
    text.append(line.after);
  }
}

function appendExcerpt(parent, excerpt) {
  const figure = element(parent, "figure", "excerpt");
  const caption = element(figure, "figcaption");
  appendName(element(caption, "code", "location"), `${excerpt.file}:${excerpt.line}`);
  const listing = element(figure, "div", "listing");
  const few = linesOf(excerpt, excerpt.isCommand ? LINES_AROUND_COMMAND : LINES_AROUND_STEP);
  const all = linesOf(excerpt, { above: Infinity, below: Infinity });
  const more = button(caption, "more", "More lines", () => {
    const isExpanded = figure.classList.toggle("expanded");
    more.textContent = isExpanded ? "Fewer lines" : "More lines";
    showLines(listing, isExpanded ? all : few);
  });
  if (excerpt.isCommand) appendCopyButton(caption, excerpt.code.join("\n"));
  showLines(listing, few);
}
