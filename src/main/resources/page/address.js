// Keeps the selection in the address, as in #failure=terraform_data.db:2&run=2&verdict=stuck.

/** Browsers refuse a flood of changes to the history, as a held key would make. */
const SETTLE_MILLISECONDS = 150;
const LARGE_GRAPH = 12;
const showsAllByDefault = stack.nodes.length <= LARGE_GRAPH;
let pendingAddress;

/** Returns the selection that the address holds. Its `unknown` is a failure that the address names and the page lacks. */
function readAddress() {
  clearTimeout(pendingAddress);
  const fields = new URLSearchParams(location.hash.slice(1));
  const named = [overview, ...scenarios].find((each) => each.id === fields.get("failure"));
  const scenario = named ?? firstScenario;
  const run = Number(fields.get("run")) - 1;
  return {
    scenario,
    run: named && Number.isInteger(run) && run >= 0 && run < scenario.runCount ? run : scenario.failingRun,
    unknown: named ? null : fields.get("failure"),
    query: fields.get("search") ?? "",
    verdicts: (fields.get("verdict") ?? "").split(",").filter((verdict) => scenarios.some((each) => each.verdict === verdict)),
    node: stack.nodes.find((node) => node.path === fields.get(stack.noun)) ?? null,
    showsAll: fields.has("show") ? fields.get("show") === "all" : showsAllByDefault,
  };
}

function addressOf(selection) {
  const fields = new URLSearchParams({ failure: selection.scenario.id, run: selection.run + 1 });
  if (selection.query) fields.set("search", selection.query);
  if (selection.verdicts.length) fields.set("verdict", selection.verdicts.join(","));
  if (selection.node) fields.set(stack.noun, selection.node.path);
  if (selection.showsAll !== showsAllByDefault) fields.set("show", selection.showsAll ? "all" : "affected");
  // A fragment may hold these characters, and a link is easier to read with them.
  return "#" + fields.toString().replace(/%(3A|2F|40|2C|7E)/g, decodeURIComponent);
}

/** `entry` is "new" for a choice that Back undoes, "same" to amend the last choice, or "later" to do so after a pause. */
function writeAddress(selection, entry) {
  clearTimeout(pendingAddress);
  const address = location.href.split("#")[0] + addressOf(selection);
  if (address === location.href) return;
  if (entry === "later") pendingAddress = setTimeout(() => writeAddress(selection, "same"), SETTLE_MILLISECONDS);
  else if (entry === "new") history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
