"use strict";

const CHARACTER_WIDTH = 7.9;
const LINE_HEIGHT = 17;

function svgElement(parent, name, attributes, text) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => made.setAttribute(key, value));
  made.textContent = text || "";
  return parent.appendChild(made);
}

/** A long address is easier to read with its modules on a line of their own. */
function nameLines(path) {
  const parts = /^((?:module\.[^.]+\.)+)(.+\..+)$/.exec(path);
  return parts ? [{ text: parts[1], style: "faint" }, { text: parts[2], style: "" }] : [{ text: path, style: "" }];
}

/** Draws at full size, so that it stays legible, and scrolls to the fault. Each node has id, path, outcome, style and next. */
function drawGraph(container, nodes, direction) {
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ rankdir: direction, nodesep: 12, ranksep: direction === "LR" ? 44 : 22, edgesep: 4, marginx: 14, marginy: 14 });
  for (const node of nodes) {
    const lines = [...nameLines(node.path), { text: node.outcome, style: "outcome" }];
    const width = Math.max(...lines.map((line) => line.text.length)) * CHARACTER_WIDTH + 20;
    layout.setNode(node.id, { lines, width, height: lines.length * LINE_HEIGHT + 12, node });
  }
  nodes.forEach((node) => node.next.filter((next) => layout.hasNode(next)).forEach((next) => layout.setEdge(node.id, next, {})));
  container.replaceChildren();
  if (nodes.length === 0) return;
  dagre.layout(layout);

  const svg = svgElement(container, "svg", { width: layout.graph().width, height: layout.graph().height });
  const arrow = svgElement(svg, "marker", { id: "arrow", markerWidth: 7, markerHeight: 6, refX: 7, refY: 3, orient: "auto" });
  svgElement(arrow, "path", { d: "M0 0L7 3L0 6z" });
  for (const edge of layout.edges()) {
    const from = layout.node(edge.v);
    const to = layout.node(edge.w);
    const side = (box, sign) => direction === "LR" ? { x: box.x + sign * box.width / 2, y: box.y } : { x: box.x, y: box.y + sign * box.height / 2 };
    const points = [side(from, 1), ...layout.edge(edge).points.slice(1, -1), side(to, -1)];
    svgElement(svg, "polyline", { class: "edge", "marker-end": "url(#arrow)", points: points.map((point) => point.x + "," + point.y).join(" ") });
  }
  for (const box of layout.nodes().map((id) => layout.node(id))) {
    const group = svgElement(svg, "g", { class: box.node.style, transform: `translate(${box.x - box.width / 2} ${box.y - box.height / 2})` });
    svgElement(group, "rect", { width: box.width, height: box.height, rx: 5 });
    box.lines.forEach((line, index) => svgElement(group, "text", { class: line.style, x: 10, y: (index + 1) * LINE_HEIGHT + 2 }, line.text));
    if (box.node.isFault) container.scrollTo(box.x - box.width / 2 - container.clientWidth / 5, box.y - container.clientHeight / 2);
  }
}
