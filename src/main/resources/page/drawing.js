// Chooses the boxes, groups and arrows that a scenario is drawn with. The choice is the same for all of its runs.

/**
 * A layout of more boxes than the first number takes a noticeable time, so such a part of the graph is drawn at its place
 * in the whole, which is laid out only once. Above the second number, the whole would take longer than it saves.
 */
const MOST_BOXES_OF_OWN_LAYOUT = 30;
const MOST_NODES_OF_SHARED_LAYOUT = 600;

/** Each node's groups, outermost first. */
const groupsOfNode = new Map(stack.nodes.map((node) => [node, node.groups.map((label, depth) => ({
  id: "group " + node.groups.slice(0, depth + 1).join("."),
  parent: depth ? "group " + node.groups.slice(0, depth).join(".") : undefined,
  label,
}))]));

/** Returns the nodes with the fault, or with damage in any of the runs. */
function affectedNodes(scenario, runs) {
  const isAffected = (instance) => instance === scenario.instance || runs.some((run) => isDamaged(statusOf(instance, run)));
  return new Set(stack.nodes.filter((node) => node.instances.some(isAffected)));
}

/** Returns the arrows between some nodes. An indirect arrow passes through nodes that are not drawn. */
function arrowsAmong(nodes) {
  const arrows = [];
  for (const from of nodes) {
    // A set is iterated to its end, even as it grows.
    const reached = new Set(from.next);
    for (const index of reached) {
      const to = stack.nodes[index];
      if (nodes.has(to)) arrows.push({ from, to, kind: from.next.includes(index) ? "direct" : "indirect" });
      else to.next.forEach((next) => reached.add(next));
    }
  }
  return arrows;
}

/** A step that ran because another had failed follows that one, and not the step that stands before it in the file. */
function withFailurePaths(arrows, runs) {
  const onPaths = runs.flatMap((run) => run.failurePath.slice(1).map((step, i) => (
    { from: nodeOfInstance.get(run.failurePath[i]), to: nodeOfInstance.get(step), kind: "failure" })));
  const followers = new Set(onPaths.map((arrow) => arrow.to));
  return [...onPaths, ...arrows.filter((arrow) => !followers.has(arrow.to))];
}

/** Makes a box for each node, or one for all the nodes of a folded group. */
function drawingOfNodes(nodes, runs, folded) {
  const boxes = new Map();
  const groups = new Map();
  const boxOf = new Map();
  for (const node of nodes) {
    const around = groupsOfNode.get(node);
    const fold = around.find((group) => folded.has(group.id));
    const open = fold ? around.slice(0, around.indexOf(fold)) : around;
    const id = fold?.id ?? "node " + node.path;
    open.forEach((group) => groups.set(group.id, group));
    if (!boxes.has(id)) boxes.set(id, { id, fold, groups: open, nodes: [] });
    boxes.get(id).nodes.push(node);
    boxOf.set(node, id);
  }
  const edges = new Map();
  for (const arrow of withFailurePaths(arrowsAmong(nodes), runs)) {
    const edge = { from: boxOf.get(arrow.from), to: boxOf.get(arrow.to), kind: arrow.kind };
    const id = `${edge.from}\n${edge.to}`;
    if (edge.from !== edge.to && !edges.has(id)) edges.set(id, edge);
  }
  const drawing = { boxes: [...boxes.values()], groups: [...groups.values()], edges: [...edges.values()] };
  // Drawings with equal keys share their layout and their elements.
  drawing.key = JSON.stringify([drawing.boxes.map((box) => [box.id, box.nodes.map((node) => node.instances[0])]), drawing.edges]);
  return drawing;
}

/** Returns a drawing that holds at least the wanted nodes. */
function drawingOf(wanted, runs, folded) {
  const own = drawingOfNodes(wanted, runs, folded);
  const sharesLayout = own.boxes.length > MOST_BOXES_OF_OWN_LAYOUT
    && wanted.size < stack.nodes.length && stack.nodes.length <= MOST_NODES_OF_SHARED_LAYOUT;
  return sharesLayout ? drawingOfNodes(new Set(stack.nodes), runs, folded) : own;
}
