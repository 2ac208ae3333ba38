// Sets the sentences and names of a report.

/** Text in backticks, an option, or a word that is joined as no English word is: an address, a file or a setting. */
const CODE = /`([^`]+)`|(?<![\w-])(?:--?[a-z][\w-]*|[\w-]+(?:[./:][\w-]+|\[(?:"(?:[^"\\]|\\.)*"|[^\]\s]*)\])+|[a-z]+_\w+)/g;

/** Appends a name that wraps only after a dot or a slash, or before a key. */
function appendName(parent, name) {
  for (const part of name.match(/\["(?:[^"\\]|\\.)*"\][^./[]*[./]?|.[^./[]*[./]?/gs) ?? []) {
    element(parent, "span", "name-part", part);
  }
  return parent;
}

function appendProse(parent, sentence) {
  let end = 0;
  for (const match of sentence.matchAll(CODE)) {
    parent.append(sentence.slice(end, match.index));
    if (match[1]) element(parent, "code", "quoted", match[1]);
    else appendName(element(parent, "code"), match[0]);
    end = match.index + match[0].length;
  }
  parent.append(sentence.slice(end));
  return parent;
}

/** Appends a command line that wraps between its words, and not after the hyphen of an option. */
function appendCommand(parent, command) {
  command.split(/( +)/).forEach((word, i) => (i % 2 ? parent.append(word) : element(parent, "span", "name-part", word)));
  return parent;
}

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
