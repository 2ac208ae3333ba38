// The graph's panel: draws what the selection asks for, and decides when the view moves.

class GraphPanel {
  #viewport = new Viewport();
  #layouts = new LayoutQueue();
  #folded = new Set();
  #outerGroups = new Set([...groupsOfNode.values()].flatMap((groups) => groups.slice(0, 1).map((group) => group.id)));
  #drawn = null;
  #actions;
  #selection;
  #runs;
  #affected;
  #wanted;

  /** Whether the selection has come from a click on a box, which should then stay under the pointer. */
  #isFromBox = false;

  constructor(choose) {
    this.#actions = {
      chooseNode: (node) => {
        const isChosen = this.#selection.node === node;
        this.#isFromBox = true;
        choose({ ...NO_FILTERS, node: isChosen ? null : node }, "new");
        this.#isFromBox = false;
      },
      toggleGroup: (id) => this.#toggleGroup(id),
      reveal: (rectangle) => this.#viewport.reveal(rectangle),
    };
    byId("show-affected").addEventListener("click", () => choose({ showsAll: false }, "same"));
    byId("show-all").addEventListener("click", () => choose({ showsAll: true }, "same"));
    byId("click-hint").hidden = scenarios.length < 2;
    byId("fold-noun").textContent = stack.noun === "step" ? " stages" : " modules";
    byId("fold-all").hidden = this.#outerGroups.size === 0;
    byId("fold-all").addEventListener("click", () => {
      this.#folded = new Set(this.#folded.size ? [] : this.#outerGroups);
      this.#draw(() => this.#viewport.fit());
    });
    byId("enlarge").addEventListener("click", () => this.#setEnlarged(!byId("map").classList.contains("enlarged")));
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.#setEnlarged(false));
  }

  show(selection, runs) {
    const earlier = this.#selection;
    this.#selection = selection;
    this.#runs = runs;
    if (earlier?.scenario !== selection.scenario) {
      const keptKey = this.#isFromBox && selection.showsAll ? this.#drawn?.key : undefined;
      this.#affected = affectedNodes(selection.scenario, runs);
      this.#draw(() => this.#drawn.key === keptKey || this.#frameDamage());
    } else if (earlier.showsAll !== selection.showsAll) {
      this.#draw(() => (selection.showsAll ? this.#viewport.fit() : this.#frameDamage()));
    } else if (byId("graph").getAttribute("aria-busy") !== "true") {
      this.#paint();
    }
  }

  #setEnlarged(isEnlarged) {
    byId("map").classList.toggle("enlarged", isEnlarged);
    byId("enlarge").setAttribute("aria-pressed", isEnlarged);
  }

  #toggleGroup(id) {
    const before = this.#drawn.places.get(id);
    if (!this.#folded.delete(id)) this.#folded.add(id);
    this.#draw(() => {
      this.#viewport.follow(before, this.#drawn.places.get(id) ?? before);
      this.#drawn.focus(id);
    });
  }

  /** Calls `moveView` once the boxes are there, which is later if they need a new layout. */
  #draw(moveView) {
    const showsAll = this.#selection.showsAll || this.#affected.size === 0;
    this.#wanted = showsAll ? new Set(stack.nodes) : this.#affected;
    this.#showToolbar(showsAll);
    this.#layouts.cancel();
    const drawing = drawingOf(this.#wanted, this.#runs, this.#folded);
    if (drawing.boxes.length === 0) return this.#showMessage(`There is no ${stack.noun} to draw.`);
    const finish = () => {
      byId("graph").setAttribute("aria-busy", false);
      byId("graph-message").hidden = true;
      this.#paint();
      this.#viewport.setWhole(this.#drawn.boundsOf(this.#wanted));
      moveView();
    };
    if (drawing.key === this.#drawn?.key) return finish();
    byId("graph").setAttribute("aria-busy", true);
    this.#layouts.request(drawing.key, () => layoutRequestOf(drawing), (layout) => {
      if (!layout) return this.#showMessage("This graph could not be laid out. The list below it has the same facts.");
      this.#drawn = new DrawnGraph(drawing, layout, this.#actions);
      byId("canvas").replaceChildren(this.#drawn.root);
      finish();
    });
  }

  #paint() {
    this.#drawn?.paint(this.#runs[this.#selection.run], this.#wanted, this.#selection.node);
  }

  /** The fault and the steps that it sets off are always in view, and the rest of the damage as far as it is legible. */
  #frameDamage() {
    const instances = [this.#selection.scenario.instance, ...this.#runs.flatMap((run) => run.failurePath)];
    const essential = this.#drawn.boundsOf(new Set(instances.map((instance) => nodeOfInstance.get(instance))));
    if (essential) this.#viewport.frame(essential, this.#drawn.boundsOf(this.#affected));
    else this.#viewport.fit();
  }

  #showToolbar(showsAll) {
    byId("show-affected").textContent = `Affected ${this.#affected.size}`;
    byId("show-affected").disabled = this.#affected.size === 0;
    byId("show-affected").setAttribute("aria-pressed", !showsAll);
    byId("show-all").textContent = `All ${stack.nodes.length}`;
    byId("show-all").setAttribute("aria-pressed", showsAll);
    byId("fold-verb").textContent = this.#folded.size ? "Unfold" : "Fold";
  }

  #showMessage(message) {
    this.#drawn = null;
    this.#viewport.setWhole(null);
    emptied("canvas");
    byId("graph").setAttribute("aria-busy", false);
    byId("graph-message").textContent = message;
    byId("graph-message").hidden = false;
  }
}
