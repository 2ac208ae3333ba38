// The words of a scenario: its verdict, its runs and its ways out.

const MOST_STEPS_NAMED = 8;
const MOST_EVENTS_AT_FIRST = 8;

function plannedStepsSentence() {
  const { steps } = overview;
  if (steps.length === 0) {
    return stack.noun === "step" ? "The pipeline runs no step." : "The run starts no provisioner and no action.";
  }
  const more = steps.length > MOST_STEPS_NAMED ? ` and ${steps.length - MOST_STEPS_NAMED} more` : "";
  return `The run has ${counted(steps.length, "step")}: ${steps.slice(0, MOST_STEPS_NAMED).join(", ")}${more}.`;
}

function showVerdict(scenario) {
  const heading = emptied("verdict");
  if (scenario.verdict) appendVerdict(heading, scenario).after(" ");
  appendProse(heading, capitalised(scenario.meaning) + ".");
  appendProse(emptied("headline"), scenario.headline ?? plannedStepsSentence());
}

function showWaysOut(ways) {
  byId("ways").hidden = ways.length === 0;
  byId("details").classList.toggle("has-ways", ways.length > 0);
  const list = emptied("way-list");
  for (const way of ways) {
    const item = element(list, "li");
    const command = element(item, "div", "command");
    appendCommand(element(command, "code"), way.command);
    appendCopyButton(command, way.command);
    appendProse(element(item, "p"), capitalised(way.cost) + ".");
  }
}

function appendRunTab(scenario, run, index, onChoose) {
  const label = element(byId("runs"), "label");
  const radio = Object.assign(element(label, "input", "offscreen"), { type: "radio", name: "run" });
  radio.addEventListener("change", () => onChoose(index));
  const title = stack.noun === "step" ? capitalised(run.title) : run.title;
  element(label, "span", "run-title", scenario === overview ? title : `${index + 1}. ${title}`).title = title;
  // The run without a fault is no forecast of success: a step may yet trip over what an incident has left.
  if (run.fails) element(label, "b", "fails", "fails");
  else if (scenario !== overview) element(label, "b", "succeeds", "succeeds");
}

function appendRunPanel(run, sentences) {
  const panel = element(byId("run-panels"), "div", "run-panel");
  if (run.excerpt) appendExcerpt(panel, run.excerpt);
  const events = element(panel, "ul", "events");
  const append = (some) => some.forEach((sentence) => appendProse(element(events, "li"), sentence));
  append(sentences.length ? sentences.slice(0, MOST_EVENTS_AT_FIRST) : ["Nothing goes wrong in this run."]);
  const rest = sentences.slice(MOST_EVENTS_AT_FIRST);
  if (rest.length === 0) return;
  const last = element(events, "li");
  button(last, "more", `Show ${rest.length} more`, () => {
    last.remove();
    append(rest);
  });
}

/** Every run gets its panel now, and the panels lie on one another, so that the graph stays put when the run changes. */
function showDetails(scenario, runs, onChooseRun) {
  showVerdict(scenario);
  showWaysOut(scenario.waysOut);
  emptied("runs");
  emptied("run-panels");
  runs.forEach((run, index) => {
    appendRunTab(scenario, run, index, onChooseRun);
    appendRunPanel(run, scenario.sentences ?? run.events);
  });
  arrangeWaysOut();
}

/** Ways out that would push the graph off the screen stand beside it instead. */
function arrangeWaysOut() {
  const main = document.querySelector("main");
  main.classList.remove("long-ways");
  const isLonger = byId("way-list").offsetHeight > byId("run-panels").offsetHeight;
  main.classList.toggle("long-ways", isLonger && main.scrollHeight > main.clientHeight);
}

function showRunPanel(chosen) {
  byId("runs").querySelectorAll("input")[chosen].checked = true;
  [...byId("run-panels").children].forEach((panel, index) => panel.classList.toggle("chosen", index === chosen));
}
