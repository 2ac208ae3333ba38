// Reads the JSON that PageData writes. A text there is an index into `texts`, and a set is a list of ranges.

const data = JSON.parse(byId("data").textContent);
const textAt = (index) => data.texts[index];

/** Expands pairs of a first number and a count: 3, 3, 9, 1 becomes 3, 4, 5, 9. */
function expandRanges(pairs) {
  const numbers = [];
  for (let i = 0; i < pairs.length; i += 2) {
    for (let offset = 0; offset < pairs[i + 1]; offset++) numbers.push(pairs[i] + offset);
  }
  return numbers;
}

const stack = {
  name: textAt(data.stack),
  noun: textAt(data.noun),
  names: data.names.map(textAt),
  notes: data.notes.map(textAt),
  outcomes: data.outcomes.map((outcome) => ({ label: textAt(outcome.label), isProblem: outcome.isProblem })),
  nodes: data.nodes.map((node) => ({
    path: textAt(node.path),
    groups: node.groups.map(textAt),
    type: textAt(node.type),
    name: textAt(node.name),
    instances: expandRanges(node.instances),
    next: node.next,
    scenarios: [],
  })),
};

const nodeOfInstance = new Map(stack.nodes.flatMap((node) => node.instances.map((instance) => [instance, node])));

function readWaysOut(pairs) {
  return pairs.flatMap((text, i) => (i % 2 ? [] : [{ command: textAt(text), cost: textAt(pairs[i + 1]) }]));
}

function readExcerpt(stored) {
  return {
    isCommand: stored.isCommand,
    file: textAt(stored.file),
    line: stored.line,
    above: stored.above.map(textAt),
    before: textAt(stored.before),
    code: stored.code.map(textAt),
    after: textAt(stored.after),
    below: stored.below.map(textAt),
  };
}

function readOutcomes(stored) {
  const outcomes = stored.isFromPlanned ? readOutcomes(data.planned) : new Uint8Array(stack.names.length);
  for (const [outcome, ranges] of Object.entries(stored.changes)) {
    expandRanges(ranges).forEach((instance) => (outcomes[instance] = outcome));
  }
  return outcomes;
}

function readRun(stored) {
  return {
    title: textAt(stored.title),
    fails: stored.fails,
    outcomes: readOutcomes(stored),
    marks: new Map(Object.entries(stored.marks).map(([mark, ranges]) => [mark, new Set(expandRanges(ranges))])),
    failurePath: stored.failurePath ?? [],
    events: stored.events.map(textAt),
    excerpt: stored.excerpt === undefined ? null : readExcerpt(data.excerpts[stored.excerpt]),
  };
}

const usesOfId = new Map();

/** A link names a scenario by its step and fault, and not by its rank, so that it still works on a later page of the stack. */
function idOf(step, fault) {
  const id = fault.startsWith(step) ? fault : `${step}@${fault}`;
  usesOfId.set(id, (usesOfId.get(id) ?? 0) + 1);
  return usesOfId.get(id) === 1 ? id : `${id}~${usesOfId.get(id)}`;
}

/** The failures, worst first. Their runs are expanded only when one is opened. */
const scenarios = data.scenarios.map((stored) => ({
  id: idOf(textAt(stored.step), textAt(stored.fault)),
  step: textAt(stored.step),
  isCleanup: stored.isCleanup,
  instance: stored.instance,
  node: nodeOfInstance.get(stored.instance),
  verdict: textAt(stored.verdict),
  severity: textAt(stored.severity),
  reach: textAt(stored.reach),
  summary: textAt(stored.summary),
  headline: textAt(stored.headline),
  meaning: textAt(stored.meaning),
  waysOut: readWaysOut(stored.waysOut),
  runCount: stored.runs.length,
  failingRun: Math.max(0, stored.runs.findIndex((run) => run.excerpt !== undefined)),
  readRuns: () => stored.runs.map(readRun),
}));
scenarios.forEach((scenario) => scenario.node?.scenarios.push(scenario));

/** The run without a fault, in the shape of a scenario. It also tells of the user's state, and of a stack with no step. */
const overview = {
  id: "none",
  step: data.priorState ? "The state" : "If nothing fails",
  instance: -1,
  meaning: data.priorState ? "The state, and what the next run does with it"
    : scenarios.length ? "If nothing fails" : "There is no step that could fail",
  sentences: data.priorState?.sentences.map(textAt),
  steps: data.planned.steps.map(textAt),
  waysOut: readWaysOut(data.priorState?.waysOut ?? []),
  runCount: 1,
  failingRun: 0,
  readRuns: () => [readRun(data.planned)],
};

/** In an incident, what has already failed matters more than what might. */
const firstScenario = scenarios.length === 0 || (data.priorState && data.isSurvey) ? overview : scenarios[0];
