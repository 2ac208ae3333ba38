
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const outcomeOf = (run, instance) => parseInt(run.outcomes[instance], 36);
const LARGE_GRAPH = 25;
let chosenRun = 0;

function element(parent, name, text) {
  const made = document.createElement(name);
  made.textContent = text || "";
  return parent.appendChild(made);
}

function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}

/** The instances by what the run did to them, worst first. */
function byOutcome(run, instances) {
  const groups = new Map();
  for (const instance of instances) {
    const outcome = outcomeOf(run, instance);
    if (!groups.has(outcome)) groups.set(outcome, []);
    groups.get(outcome).push(instance);
  }
  return [...groups].sort((a, b) => b[0] - a[0]);
}

function showGraph(scenario, run) {
  const isAffected = (instance) => instance === scenario.instance
    || scenario.runs.some((each) => outcomeOf(each, instance) >= data.firstProblem || each.uncleaned.includes(instance));
  const nodes = data.blocks.map((block, id) => {
    const groups = byOutcome(run, block.instances);
    const words = groups.map(([outcome, all]) => (block.instances.length > 1 ? all.length + " " : "") + data.outcomes[outcome]);
    const isFault = block.instances.includes(scenario.instance);
    const leaks = block.instances.some((instance) => run.uncleaned.includes(instance));
    const style = isFault ? "failed" : leaks || groups[0][0] >= data.firstProblem ? "affected" : "";
    const outcome = (isFault ? "\u2715 fault: " : style ? "\u25B2 " : "") + words.join(", ") + (leaks ? ", no cleanup" : "");
    return { id, path: block.path, next: block.next, outcome, style, isFault, affected: block.instances.some(isAffected) };
  });
  drawGraph(byId("graph"), nodes.filter((node) => node.affected || !byId("focus").checked), data.noun === "step" ? "TB" : "LR");
}

function showScript(excerpt) {
  byId("file").textContent = excerpt ? excerpt.file : "No step fails in this run";
  const lines = emptied("lines");
  lines.hidden = !excerpt;
  (excerpt ? excerpt.lines : []).forEach((line, index) => {
    const number = excerpt.first + index;
    const marked = number === excerpt.marked;
    element(lines, marked ? "mark" : "span", (marked ? " \u25B6" : "  ") + String(number).padStart(4) + "  " + line);
  });
}

function showRun() {
  const scenario = data.scenarios[byId("scenarios").selectedIndex];
  const run = scenario.runs[chosenRun];
  const events = emptied("events");
  (run.events.length ? run.events : ["Nothing goes wrong."]).forEach((event) => element(events, "li", event));
  const objects = emptied("objects");
  for (const [outcome, all] of byOutcome(run, data.instances.keys())) {
    const group = element(objects, "details");
    group.open = outcome >= data.firstProblem && all.length <= 5;
    element(group, "summary", all.length + " " + data.outcomes[outcome]);
    element(group, "code", all.map((instance) => data.instances[instance]).join(", "));
  }
  showScript(run.excerpt);
  showGraph(scenario, run);
}

function showWaysOut(parent, ways) {
  if (ways.length) element(parent, "h3", "Ways out");
  ways.forEach((way) => element(element(parent, "p"), "code", way.command).after(document.createElement("br"), way.cost));
}

function showScenario() {
  const scenario = data.scenarios[byId("scenarios").selectedIndex];
  byId("headline").textContent = scenario.headline;
  element(emptied("verdict"), "strong", scenario.verdict + ": ").after(scenario.meaning + ".");
  byId("runs").querySelectorAll("label").forEach((label) => label.remove());
  scenario.runs.forEach((run, index) => {
    const label = element(byId("runs"), "label");
    const radio = Object.assign(element(label, "input"), { type: "radio", name: "run", checked: index === chosenRun });
    label.append(` ${index + 1}. ${run.command} ${run.fails ? "fails" : "succeeds"}`);
    radio.addEventListener("change", () => {
      chosenRun = index;
      showRun();
    });
  });
  showWaysOut(emptied("ways"), scenario.waysOut);
  showRun();
}

for (const scenario of data.scenarios) {
  const command = scenario.command ? ` (${scenario.command})` : "";
  element(byId("scenarios"), "option", `${scenario.verdict}, ${scenario.reach}: ${scenario.step}${command}`);
}
if (data.priorState) {
  byId("state").hidden = false;
  data.priorState.sentences.forEach((sentence) => element(byId("state-sentences"), "li", sentence));
  showWaysOut(byId("state-ways"), data.priorState.waysOut);
}
byId("noun").textContent = "Each " + data.noun;
data.notes.forEach((note) => element(byId("notes"), "li", note));
byId("focus").checked = data.blocks.length > LARGE_GRAPH;
if (data.scenarios.length) {
  byId("scenarios").selectedIndex = 0;
  byId("scenarios").addEventListener("change", showScenario);
  byId("focus").addEventListener("change", showRun);
  showScenario();
} else {
  byId("headline").textContent = "There is no step that could fail.";
}
