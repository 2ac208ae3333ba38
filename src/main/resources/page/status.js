// Gives the words and the tone for what a run did to an instance. No status is told by colour alone.

/** The tones, worst first. Only `failed` is red. */
const TONES = ["failed", "destroys", "affected", "plain", "idle"];
const SIGNS = { failed: "\u2715 ", destroys: "\u25BC ", affected: "\u25B2 ", plain: "", idle: "" };

/** The marks of RunMarks, worst first. */
const MARKS = [
  { mark: "FAILED", tone: "failed", words: "failed" },
  { mark: "FAILED_SILENTLY", tone: "failed", words: "failed silently" },
  { mark: "DESTROYS", tone: "destroys", words: "destroys" },
  { mark: "BUILT_ON", tone: "affected", words: "built on it" },
  { mark: "UNCLEANED", tone: "affected", words: "no cleanup" },
  { mark: "RECOVERED", tone: "plain", words: "recovered" },
];

function statusOf(instance, run) {
  const outcome = stack.outcomes[run.outcomes[instance]];
  const marks = MARKS.filter(({ mark }) => run.marks.get(mark)?.has(instance));
  if (!outcome.isProblem && run.failurePath.includes(instance)) marks.push({ tone: "affected", words: "ran on failure" });
  const tones = [...marks.map((mark) => mark.tone), outcome.isProblem ? "affected" : run.outcomes[instance] ? "plain" : "idle"];
  return {
    tone: TONES.find((tone) => tones.includes(tone)),
    words: [...new Set([...marks.map((mark) => mark.words), outcome.label])].join(", "),
    rank: run.outcomes[instance],
  };
}

const isDamaged = ({ tone }) => TONES.indexOf(tone) < TONES.indexOf("plain");

/** Returns each status that some of the instances have, worst first, with those instances. */
function statusesOf(instances, run) {
  const groups = new Map();
  for (const instance of instances) {
    const status = statusOf(instance, run);
    if (!groups.has(status.words)) groups.set(status.words, { ...status, instances: [] });
    groups.get(status.words).instances.push(instance);
  }
  return [...groups.values()].sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone) || b.rank - a.rank);
}

/** Shows the legend under the graph, which opens into the same facts as a list. */
function showLegend(run) {
  const statuses = statusesOf(stack.names.keys(), run);
  const legend = emptied("legend");
  const objects = emptied("objects");
  byId("outcomes").hidden = statuses.length === 0;
  for (const { tone, words, instances } of statuses) {
    element(legend, "span", `key ${tone}`, `${instances.length} ${words}`).after(" ");
    element(objects, "dt", "", capitalised(words));
    element(element(objects, "dd"), "code", "", instances.map((instance) => stack.names[instance]).join(", "));
  }
}
