// Zooms and drags the graph with d3-zoom, and gives the keyboard the same moves.

const ZOOM_STEP = 1.4;
const PAN_STEP = 80;
const VIEW_MARGIN = 14;

/** Below this scale the names in the boxes are hard to read. */
const LEGIBLE_SCALE = 0.72;

/** Below this scale a box shows only its name, in larger type. */
const FAR_SCALE = 0.45;

class Viewport {
  #frame = byId("graph");
  #selection = d3.select(this.#frame);
  #zoom = d3.zoom().scaleExtent([0.005, 2.5]).clickDistance(4);
  #whole = null;

  /** Repeats the last automatic framing if the frame changes its size. It is null once the reader has moved the view. */
  #reframe = null;

  constructor() {
    this.#zoom.on("zoom", ({ transform, sourceEvent }) => {
      byId("canvas").style.transform = `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`;
      this.#frame.classList.toggle("far", transform.k < FAR_SCALE);
      if (sourceEvent) this.#reframe = null;
    });
    this.#selection.call(this.#zoom).on("dblclick.zoom", null);
    new ResizeObserver(() => this.#reframe?.()).observe(this.#frame);
    byId("zoom-in").addEventListener("click", () => this.#scaleBy(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#scaleBy(1 / ZOOM_STEP));
    byId("fit").addEventListener("click", () => this.fit());
    byId("map").addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Sets the rectangle around all that is drawn, or null if nothing is. */
  setWhole(bounds) {
    this.#whole = bounds;
    if (!bounds) this.#reframe = null;
  }

  fit() {
    if (this.#whole) this.#keepFramed(() => this.#centre(this.#whole, this.#scaleFor(this.#whole)));
  }

  /** Shows all if that is legible, and otherwise `essential` with as much of `wanted` as is legible. */
  frame(essential, wanted) {
    this.#keepFramed(() => {
      if (this.#scaleFor(this.#whole) >= LEGIBLE_SCALE) return this.#centre(this.#whole, this.#scaleFor(this.#whole));
      const scale = Math.min(this.#scaleFor(essential), Math.max(this.#scaleFor(wanted), LEGIBLE_SCALE));
      // The view is centred on what is essential, but does not look past the ends of what is wanted.
      const span = (start, length, room) => {
        const visible = Math.min((room - 2 * VIEW_MARGIN) / scale, wanted[length]);
        const centred = essential[start] + (essential[length] - visible) / 2;
        return { [start]: Math.max(wanted[start], Math.min(centred, wanted[start] + wanted[length] - visible)), [length]: visible };
      };
      this.#centre({ ...span("x", "width", this.#frame.clientWidth), ...span("y", "height", this.#frame.clientHeight) }, scale);
    });
  }

  reveal({ x, y, width, height }) {
    const view = this.#transform;
    const offset = (now, start, length, room) =>
      Math.max(VIEW_MARGIN - start * view.k, Math.min(now, room - VIEW_MARGIN - (start + length) * view.k)) - now;
    this.#panBy(offset(view.x, x, width, this.#frame.clientWidth), offset(view.y, y, height, this.#frame.clientHeight));
  }

  /** Moves the view so that what has moved from one place of the graph to another stays where it is on the screen. */
  follow(from, to) {
    this.#panBy((from.x - to.x) * this.#transform.k, (from.y - to.y) * this.#transform.k);
  }

  get #transform() {
    return d3.zoomTransform(this.#frame);
  }

  #keepFramed(framing) {
    this.#reframe = framing;
    framing();
  }

  #scaleFor({ width, height }) {
    const { clientWidth, clientHeight } = this.#frame;
    return Math.max(0.005, Math.min(1, (clientWidth - 2 * VIEW_MARGIN) / width, (clientHeight - 2 * VIEW_MARGIN) / height));
  }

  #centre({ x, y, width, height }, scale) {
    const { clientWidth, clientHeight } = this.#frame;
    this.#moveTo(clientWidth / 2 - (x + width / 2) * scale, clientHeight / 2 - (y + height / 2) * scale, scale);
  }

  #moveTo(x, y, scale) {
    // Text is blurred if it starts between two pixels.
    this.#zoom.transform(this.#selection, d3.zoomIdentity.translate(Math.round(x), Math.round(y)).scale(scale));
  }

  #panBy(x, y) {
    this.#reframe = null;
    this.#moveTo(this.#transform.x + x, this.#transform.y + y, this.#transform.k);
  }

  #scaleBy(factor) {
    this.#reframe = null;
    this.#zoom.scaleBy(this.#selection, factor);
  }

  #onKey(event) {
    const move = {
      ArrowLeft: () => this.#panBy(PAN_STEP, 0),
      ArrowRight: () => this.#panBy(-PAN_STEP, 0),
      ArrowUp: () => this.#panBy(0, PAN_STEP),
      ArrowDown: () => this.#panBy(0, -PAN_STEP),
      "+": () => this.#scaleBy(ZOOM_STEP),
      "=": () => this.#scaleBy(ZOOM_STEP),
      "-": () => this.#scaleBy(1 / ZOOM_STEP),
      0: () => this.fit(),
    }[event.key];
    if (!move || hasModifier(event) || byId("outcomes").contains(event.target)) return;
    event.preventDefault();
    move();
  }
}
