// Makes elements. Text is only ever set as text, so that nothing in the user's files becomes markup.

const byId = (id) => document.getElementById(id);

function element(parent, tag, className, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text) made.textContent = text;
  return parent.appendChild(made);
}

function button(parent, className, text, onClick) {
  const made = element(parent, "button", className, text);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

function svgElement(parent, tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([key, value]) => made.setAttribute(key, value));
  return parent.appendChild(made);
}

function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}

/** The browser keeps its own shortcuts, such as Alt+Left for Back and Ctrl+0 for its zoom. */
const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;
