// Holds the one selection that the address, the list, the details and the graph all show.

const failureList = new FailureList(choose);
const graphPanel = new GraphPanel(choose);
let selection = null;
let runs = [];

function show(next) {
  const earlier = selection;
  selection = next;
  const { scenario } = selection;
  if (earlier?.scenario !== scenario) {
    runs = scenario.readRuns();
    showDetails(scenario, runs, (run) => choose({ run }, "new"));
  }
  if (earlier?.scenario !== scenario || earlier.run !== selection.run) {
    showRunPanel(selection.run);
    showLegend(runs[selection.run]);
  }
  byId("stale-link").hidden = !selection.unknown;
  if (selection.unknown) {
    emptied("stale-link").append("The link names a failure that this page does not have: ");
    element(byId("stale-link"), "code", "", selection.unknown);
  }
  document.title = [stack.name, scenario.verdict && `${scenario.verdict}: ${scenario.step}`, "failpath"].filter(Boolean).join(" \u00B7 ");
  failureList.show(selection);
  graphPanel.show(selection, runs);
}

/** Changes the selection. `entry` says what that does to the history, as for `writeAddress`. */
function choose(change, entry) {
  const next = { ...selection, ...change, unknown: null };
  if (Object.keys(NO_FILTERS).some((filter) => filter in change)) {
    const matches = matchesOf(next);
    if (matches.length > 0 && !matches.includes(next.scenario)) next.scenario = matches[0];
  }
  if (change.scenario || next.scenario !== selection.scenario) next.run = next.scenario.failingRun;
  // The history takes its label for an entry from the title, so the entry is made before the title changes.
  writeAddress(next, entry);
  show(next);
}

appendName(byId("stack"), stack.name);
byId("notes").hidden = stack.notes.length === 0;
byId("notes-heading").textContent = `Notes and assumptions (${stack.notes.length})`;
stack.notes.forEach((note) => appendProse(element(byId("note-list"), "li"), note));

addEventListener("resize", arrangeWaysOut);
addEventListener("popstate", () => show(readAddress()));
show(readAddress());
if (!selection.unknown) writeAddress(selection, "same");
