// Makes the elements of a drawing, and paints a run on them.

const BOX_HEIGHT = 56;
const STATUS_LINE_HEIGHT = 15;
const NARROWEST_BOX = stack.noun === "step" ? 144 : 184;
const WIDEST_BOX = 380;

/** Beside its text, a box has its padding and the count of its failures. */
const BOX_PADDING = 22;
const COUNT_WIDTH = 28;

const ruler = document.createElement("canvas").getContext("2d");
const monospace = getComputedStyle(document.documentElement).getPropertyValue("--monospace");

function textWidth(text, font) {
  ruler.font = `${font} ${monospace}`;
  return ruler.measureText(text).width;
}

function captionOf(box) {
  const [node] = box.nodes;
  if (box.fold) return { type: `\u25B8 ${counted(box.nodes.length, stack.noun)}`, name: box.fold.label };
  return { type: node.type + (node.instances.length > 1 ? ` \u00D7${node.instances.length}` : ""), name: node.name };
}

/** A box of several instances has a second line for their statuses. */
const holdsSeveral = (box) => box.nodes.length > 1 || box.nodes[0].instances.length > 1;

/** Says what a run did to the instances of a box, in as many lines as the box has. */
function statusLinesOf(box, statuses) {
  if (!holdsSeveral(box)) return statuses[0].words;
  const [worst, ...others] = statuses.map((status) => `${status.instances.length} ${status.words}`);
  return `${worst}\n${others.join("; ")}`.trim();
}

/** Returns what layout.js needs of a drawing. The size of a box does not depend on the run. */
function layoutRequestOf(drawing) {
  const boxes = drawing.boxes.map((box) => {
    const { type, name } = captionOf(box);
    const widest = Math.max(
      textWidth(type, "11px") + COUNT_WIDTH,
      textWidth(name, "bold 13px"),
      ...box.groups.map((group) => textWidth(group.label, "12px")));
    const width = Math.ceil(Math.min(WIDEST_BOX, Math.max(NARROWEST_BOX, widest + BOX_PADDING)));
    const height = BOX_HEIGHT + (holdsSeveral(box) ? STATUS_LINE_HEIGHT : 0);
    return { id: box.id, parent: box.groups.at(-1)?.id, depth: box.groups.length, width, height };
  });
  return { boxes, groups: drawing.groups, edges: drawing.edges };
}

/** Returns a curve that leaves and enters its boxes level. An edge between folded groups may point backwards. */
function curveOf(from, bends, to) {
  const isForward = from.x < to.x;
  const port = (box, isRight) => ({ x: box.x + (isRight ? box.width : 0), y: box.y + box.height / 2 });
  const start = port(from, isForward);
  const end = port(to, !isForward);
  const last = { x: end.x + (isForward ? -7 : 7), y: end.y };
  // Between neighbours, dagre's bends only make the curve wobble.
  const points = [start, ...(Math.abs(end.x - start.x) < NARROWEST_BOX ? [] : bends), last];
  const segments = points.slice(1).map((point, i) => {
    const middle = (points[i].x + point.x) / 2;
    return `C${middle} ${points[i].y} ${middle} ${point.y} ${point.x} ${point.y}`;
  });
  return `M${start.x} ${start.y}${segments.join("")}L${end.x} ${end.y}`;
}

function place(target, { x, y, width, height }) {
  target.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
}

class DrawnGraph {
  root = document.createElement("div");
  #groups = new Map();
  #boxes = new Map();
  #edges;
  #shown = [];

  /** `actions` has `chooseNode(node)`, `toggleGroup(id)` and `reveal(rectangle)`. */
  constructor(drawing, layout, actions) {
    this.key = drawing.key;
    this.places = layout.places;
    drawing.groups.forEach((group) => this.#addGroup(group, actions));
    this.#addEdges(drawing.edges, layout.bends);
    drawing.boxes.forEach((box) => this.#addBox(box, actions));
  }

  #revealOnFocus(target, rectangle, actions) {
    target.addEventListener("focus", () => target.matches(":focus-visible") && actions.reveal(rectangle));
  }

  #addGroup({ id, label }, actions) {
    const frame = element(this.root, "div", "group");
    place(frame, this.places.get(id));
    const heading = button(frame, "group-heading", `\u25BE ${label}`, () => actions.toggleGroup(id));
    heading.title = `Fold ${label}`;
    heading.setAttribute("aria-expanded", true);
    this.#revealOnFocus(heading, { ...this.places.get(id), width: NARROWEST_BOX, height: BOX_HEIGHT }, actions);
    this.#groups.set(id, frame);
  }

  #addEdges(edges, bends) {
    const svg = svgElement(this.root, "svg", { "aria-hidden": true, width: 1, height: 1 });
    for (const id of ["arrow", "damage-arrow"]) {
      const head = { id, markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 8, refX: 7, refY: 4, orient: "auto" };
      svgElement(svgElement(svg, "marker", head), "path", { d: "M0 0L8 4L0 8z" });
    }
    this.#edges = edges.map((edge, i) => ({
      ...edge,
      path: svgElement(svg, "path", {
        class: `edge ${edge.kind}`,
        "data-from": edge.from,
        "data-to": edge.to,
        d: curveOf(this.places.get(edge.from), bends[i], this.places.get(edge.to)),
      }),
    }));
  }

  #addBox(box, actions) {
    const { type, name } = captionOf(box);
    const target = button(this.root, "box", "", () => (box.fold ? actions.toggleGroup(box.id) : actions.chooseNode(box.nodes[0])));
    place(target, this.places.get(box.id));
    target.dataset.box = box.id;
    if (box.fold) target.setAttribute("aria-expanded", false);
    element(target, "span", "box-type", type);
    const label = element(target, "span", "box-name");
    // From afar, a name takes two lines.
    name.split(/(?<=[._])/).forEach((part) => label.append(part, document.createElement("wbr")));
    const status = element(target, "span", "box-status");
    const failures = box.nodes.reduce((sum, node) => sum + node.scenarios.length, 0);
    if (failures) element(target, "span", "box-count", String(failures)).title = counted(failures, "failure");
    this.#revealOnFocus(target, this.places.get(box.id), actions);
    const title = box.fold ? `Unfold ${name}` : box.nodes[0].path;
    this.#boxes.set(box.id, { ...box, target, status, title, instances: box.nodes.flatMap((node) => node.instances) });
  }

  /** Shows the boxes of the wanted nodes, as a run leaves them. `chosen` is the node that the list is filtered by. */
  paint(run, wanted, chosen) {
    const damaged = new Set();
    for (const box of this.#boxes.values()) {
      box.isShown = box.nodes.some((node) => wanted.has(node));
      box.target.hidden = !box.isShown;
      if (!box.isShown) continue;
      const statuses = statusesOf(box.instances, run);
      const words = SIGNS[statuses[0].tone] + statusLinesOf(box, statuses);
      if (isDamaged(statuses[0])) damaged.add(box.id);
      box.target.className = `box ${statuses[0].tone}${box.fold ? " folded" : ""}${box.nodes.includes(chosen) ? " chosen" : ""}`;
      if (box.status.textContent !== words) {
        box.status.textContent = words;
        box.target.title = `${box.title}\n${words}`;
      }
    }
    this.#shown = [...this.#boxes.values()].filter((box) => box.isShown);
    const groups = new Set(this.#shown.flatMap((box) => box.groups.map((group) => group.id)));
    this.#groups.forEach((frame, id) => (frame.hidden = !groups.has(id)));
    for (const { path, from, to } of this.#edges) {
      path.classList.toggle("unused", !this.#boxes.get(from).isShown || !this.#boxes.get(to).isShown);
      path.classList.toggle("damage", damaged.has(from) && damaged.has(to));
    }
  }

  /** Returns the rectangle around the shown boxes of some nodes, or null if there is no such box. */
  boundsOf(nodes) {
    const boxes = this.#shown.filter((box) => box.nodes.some((node) => nodes.has(node)));
    const withHeadings = ({ id, groups }) => {
      const { x, y, width, height } = this.places.get(id);
      const side = groups.length * GROUP_PADDING;
      const top = groups.length * GROUP_HEADING;
      return { x: x - side, y: y - top, width: width + 2 * side, height: height + top + side };
    };
    return boxes.length ? boundsOf(boxes.map(withHeadings)) : null;
  }

  /** Focuses a group's heading, or its box if it is folded. */
  focus(id) {
    (this.#groups.get(id)?.firstChild ?? this.#boxes.get(id)?.target)?.focus({ preventScroll: true });
  }
}
