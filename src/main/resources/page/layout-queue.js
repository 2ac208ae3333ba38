// Gets layouts without holding up the keyboard: from a cache, or from a worker if the graph is not small.

const MOST_BOXES_AT_ONCE = 12;
const MOST_CACHED_LAYOUTS = 100;

class LayoutQueue {
  #cache = new Map();
  #worker;
  #running = null;
  #wanted = null;

  /**
   * Calls `onLayout` with the layout, or with null if dagre cannot make one. A newer request takes the place of one that
   * still waits, since a held key asks for more layouts than anyone looks at.
   */
  request(key, makeRequest, onLayout) {
    this.#wanted = { key, request: this.#cache.has(key) ? null : makeRequest(), onLayout };
    this.#serve();
  }

  cancel() {
    this.#wanted = null;
  }

  #serve() {
    if (!this.#wanted) return;
    const { key, request, onLayout } = this.#wanted;
    if (!this.#cache.has(key) && (request.boxes.length <= MOST_BOXES_AT_ONCE || !this.#hasWorker())) this.#layOutHere(key, request);
    if (this.#cache.has(key)) {
      this.#wanted = null;
      onLayout(this.#cache.get(key));
    } else if (this.#running === null) {
      this.#running = key;
      this.#worker.postMessage(request);
    }
  }

  #layOutHere(key, request) {
    try {
      this.#remember(key, layOut(request));
    } catch (problem) {
      console.error(problem);
      this.#remember(key, null);
    }
  }

  #remember(key, layout) {
    if (this.#cache.size >= MOST_CACHED_LAYOUTS) this.#cache.delete(this.#cache.keys().next().value);
    this.#cache.set(key, layout);
  }

  /** A site that shows the page may forbid workers, and then the page does the work itself. */
  #hasWorker() {
    if (this.#worker === undefined) {
      try {
        this.#worker = new Worker(URL.createObjectURL(new Blob([byId("layout-script").textContent], { type: "text/javascript" })));
        this.#worker.onmessage = (message) => {
          this.#remember(this.#running, message.data);
          this.#running = null;
          this.#serve();
        };
        this.#worker.onerror = () => {
          this.#worker = null;
          this.#serve();
        };
      } catch {
        this.#worker = null;
      }
    }
    return this.#worker !== null;
  }
}
