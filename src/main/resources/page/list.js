// The list of failures, with its search and its filters.

const NO_FILTERS = { query: "", verdicts: [], node: null };
const ROWS_IN_A_PAGE = 8;

const searchTexts = new Map(scenarios.map((scenario) => [
  scenario,
  [scenario.step, scenario.isCleanup ? "destroy cleanup" : "", scenario.verdict, scenario.summary, scenario.headline]
    .join(" ").replaceAll("`", "").toLowerCase(),
]));

/** Returns the scenarios that pass the filters, and hold every word of the query. */
function matchesOf({ query, verdicts, node }) {
  const words = query.toLowerCase().split(/\s+/);
  return scenarios.filter((scenario) => (!node || scenario.node === node)
    && (verdicts.length === 0 || verdicts.includes(scenario.verdict))
    && words.every((word) => searchTexts.get(scenario).includes(word)));
}

function appendVerdict(parent, scenario) {
  return element(parent, "span", `verdict ${scenario.severity}`, scenario.verdict);
}

class FailureList {
  #rows = new Map();
  #chips = new Map();
  #matches = [];
  #selection;
  #choose;

  /** `choose` takes a change to the selection, and the kind of history entry that it makes. */
  constructor(choose) {
    this.#choose = choose;
    scenarios.forEach((scenario, index) => this.#addRow(scenario, index));
    scenarios.forEach((scenario) => this.#chips.has(scenario.verdict) || this.#addChip(scenario));
    byId("resource").setAttribute("aria-label", `Filter by ${stack.noun}`);
    byId("overview").textContent = overview.step;
    byId("filters").hidden = scenarios.length < 2;
    byId("picker").hidden = byId("overview").hidden = scenarios.length === 0;

    byId("overview").addEventListener("click", () => this.#open(overview));
    byId("picker").addEventListener("click", () => this.#setPickerOpen(byId("picker").getAttribute("aria-expanded") !== "true"));
    byId("clear").addEventListener("click", () => {
      choose(NO_FILTERS, "new");
      byId("search").focus();
    });
    byId("search").addEventListener("input", () => choose({ query: byId("search").value }, this.#selection.query ? "later" : "new"));
    byId("search").addEventListener("keydown", (event) => /^(Arrow(Up|Down)|Enter)$/.test(event.key) && this.#onKey(event));
    byId("resource").addEventListener("change", () => choose({ node: stack.nodes[byId("resource").value] ?? null }, "new"));
    byId("scenarios").addEventListener("keydown", (event) => this.#onKey(event));
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || hasModifier(event) || event.target === byId("search")) return;
      event.preventDefault();
      this.#setPickerOpen(true);
      byId("search").select();
    });
  }

  #addRow(scenario, index) {
    const row = element(byId("scenarios"), "li", "row");
    row.id = `failure-${index}`;
    row.setAttribute("role", "option");
    row.setAttribute("aria-selected", false);
    const top = element(row, "div", "row-top");
    appendVerdict(top, scenario);
    if (scenario.isCleanup) element(top, "span", "", "at destroy");
    element(top, "span", "reach", scenario.reach);
    appendName(element(row, "code", "step"), scenario.step).title = scenario.step;
    appendProse(element(row, "div", "summary"), scenario.summary);
    row.addEventListener("click", () => this.#open(scenario));
    this.#rows.set(scenario, row);
  }

  #addChip({ verdict, severity }) {
    const chip = button(byId("verdicts"), `chip ${severity}`, verdict + " ", () => {
      const { verdicts } = this.#selection;
      this.#choose({ verdicts: verdicts.includes(verdict) ? verdicts.filter((each) => each !== verdict) : [...verdicts, verdict] }, "new");
    });
    chip.dataset.verdict = verdict;
    element(chip, "b");
    this.#chips.set(verdict, chip);
  }

  #open(scenario) {
    this.#setPickerOpen(false);
    this.#choose({ scenario }, "new");
  }

  /** On a narrow screen the list is folded away, so that the verdict is at the top. */
  #setPickerOpen(isOpen) {
    byId("picker").setAttribute("aria-expanded", isOpen);
    document.body.classList.toggle("picking", isOpen);
    if (isOpen) this.#rows.get(this.#selection.scenario)?.scrollIntoView({ block: "nearest" });
  }

  #onKey(event) {
    const at = this.#matches.indexOf(this.#selection.scenario);
    const wanted = {
      ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + ROWS_IN_A_PAGE, PageUp: at - ROWS_IN_A_PAGE,
      Home: 0, End: this.#matches.length, Enter: at,
    }[event.key];
    if (wanted === undefined || hasModifier(event) || this.#matches.length === 0) return;
    event.preventDefault();
    const scenario = this.#matches[Math.max(0, Math.min(wanted, this.#matches.length - 1))];
    if (event.key === "Enter") this.#open(scenario);
    else if (scenario !== this.#selection.scenario) this.#choose({ scenario }, event.repeat ? "later" : "new");
  }

  show(selection) {
    const earlier = this.#selection;
    this.#selection = selection;
    if (!earlier || Object.keys(NO_FILTERS).some((filter) => earlier[filter] !== selection[filter])) this.#showFilters(earlier);
    const row = this.#rows.get(selection.scenario);
    this.#rows.get(earlier?.scenario)?.setAttribute("aria-selected", false);
    row?.setAttribute("aria-selected", true);
    byId("scenarios").setAttribute("aria-activedescendant", row?.id ?? "");
    byId("overview").setAttribute("aria-pressed", selection.scenario === overview);
    if (row && (earlier?.scenario !== selection.scenario || earlier.node !== selection.node)) {
      requestAnimationFrame(() => row.scrollIntoView({ block: earlier ? "nearest" : "center" }));
    }
  }

  #showFilters(earlier) {
    const { query, verdicts, node } = this.#selection;
    this.#matches = matchesOf(this.#selection);
    const shown = new Set(this.#matches);
    this.#rows.forEach((row, scenario) => (row.hidden = !shown.has(scenario)));
    if (byId("search").value !== query) byId("search").value = query;
    if (earlier?.node !== node) this.#showResources(node);

    const ofAnyVerdict = matchesOf({ query, verdicts: [], node });
    this.#chips.forEach((chip, verdict) => {
      chip.setAttribute("aria-pressed", verdicts.includes(verdict));
      chip.lastChild.textContent = ofAnyVerdict.filter((scenario) => scenario.verdict === verdict).length;
    });

    const isFiltered = Boolean(query || verdicts.length || node);
    const count = (isFiltered ? `${shown.size} of ` : "") + counted(scenarios.length, "failure");
    byId("count").textContent = count + (isFiltered ? "" : ", worst first");
    byId("picker").textContent = count;
    byId("clear").hidden = !isFiltered;
    byId("scenarios").hidden = shown.size === 0;
    byId("no-match").hidden = shown.size > 0;
    appendProse(emptied("no-match"), scenarios.length === 0 ? "There is no failure to choose."
      : node?.scenarios.length === 0 ? `This page has no failure in ${node.path}.` : "No failure matches.");
  }

  #showResources(chosen) {
    const select = emptied("resource");
    select.add(new Option(`All ${stack.noun}s`, ""));
    stack.nodes
      .map((node, index) => ({ node, index }))
      .filter(({ node }) => node.scenarios.length > 0 || node === chosen)
      .sort((a, b) => a.node.path.localeCompare(b.node.path, "en", { numeric: true }))
      .forEach(({ node, index }) => select.add(new Option(`${node.path} (${node.scenarios.length})`, index, false, node === chosen)));
  }
}
