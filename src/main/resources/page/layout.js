// Places boxes with dagre. This script also runs as a worker, so it uses nothing of the page.

const GROUP_HEADING = 24;
const GROUP_PADDING = 8;

function boundsOf(rectangles) {
  const x = Math.min(...rectangles.map((each) => each.x));
  const y = Math.min(...rectangles.map((each) => each.y));
  return {
    x,
    y,
    width: Math.max(...rectangles.map((each) => each.x + each.width)) - x,
    height: Math.max(...rectangles.map((each) => each.y + each.height)) - y,
  };
}

function dagreLayout({ boxes, groups, edges }) {
  const graph = new dagre.graphlib.Graph({ compound: groups.length > 0 });
  // dagre puts further ranks at the borders of groups, which widens every gap.
  const depth = Math.max(0, ...boxes.map((box) => box.depth));
  graph.setGraph({ rankdir: "LR", nodesep: 12, edgesep: depth ? 7 : 4, ranksep: [44, 28][depth] ?? 22 });
  groups.forEach((group) => graph.setNode(group.id, {}));
  boxes.forEach((box) => graph.setNode(box.id, { width: box.width, height: box.height }));
  [...groups, ...boxes].filter((each) => each.parent).forEach((each) => graph.setParent(each.id, each.parent));
  // A heavy edge is kept short and straight, so that a rollback lies next to the step that failed.
  edges.forEach((edge) => graph.setEdge(edge.from, edge.to, { weight: edge.kind === "failure" ? 20 : 1 }));
  dagre.layout(graph);
  return graph;
}

/** Returns a rectangle for each box and group by its id, and for each edge the points between its ends. */
function layOut(request) {
  const graph = dagreLayout(request);
  const topOf = ({ id }) => graph.node(id).y - graph.node(id).height / 2;
  // dagre leaves no room for the heading of a group, so all that lies below the top of a group moves down.
  const tops = [...new Set(request.groups.map(topOf))];
  const lowered = (y) => y + GROUP_HEADING * tops.filter((top) => top <= y).length;

  // The boxes of a column get one width, so that no edge starts behind a wider neighbour.
  const widths = new Map();
  request.boxes.forEach(({ id, width }) => widths.set(graph.node(id).x, Math.max(width, widths.get(graph.node(id).x) ?? 0)));

  const places = new Map();
  for (const { id, height } of request.boxes) {
    const { x, y } = graph.node(id);
    places.set(id, { x: x - widths.get(x) / 2, y: lowered(y - height / 2), width: widths.get(x), height });
  }
  // A group comes after the one around it, and needs the places of those inside it.
  for (const group of [...request.groups].reverse()) {
    const inside = boundsOf(graph.children(group.id).map((id) => places.get(id)));
    places.set(group.id, {
      x: inside.x - GROUP_PADDING,
      y: inside.y - GROUP_HEADING - 2,
      width: inside.width + 2 * GROUP_PADDING,
      height: inside.height + GROUP_HEADING + 2 + GROUP_PADDING,
    });
  }
  const bends = request.edges.map((edge) =>
    graph.edge(edge.from, edge.to).points.slice(1, -1).map(({ x, y }) => ({ x, y: lowered(y) })));
  return { places, bends };
}

if (typeof document === "undefined") onmessage = (message) => postMessage(layOut(message.data));
