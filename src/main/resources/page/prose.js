// Sets the sentences and names of a report.

/** Text in backticks, an option, or a word that is joined as no English word is: an address, a file or a setting. */
const CODE = /`([^`]+)`|(?<![\w-])(--?[a-z][\w-]*|(?:\.\.\/)*[\w-]+(?:[./:+@][\w-]+|\[(?:"(?:[^"\\]|\\.)*"|[^\]\s]*)\])+|[a-z]+_\w+)/;
const PUNCTUATED_CODE = new RegExp(`(\\(?)(?:${CODE.source})([),.;:]*)`, "g");

/** A part of a path ends at a slash. A part of an address ends at a dot, or before a quoted key. */
const PATH_PART = /[^/]*\/|[^/]+/g;
const ADDRESS_PART = /\["(?:[^"\\]|\\.)*"\][^.]*\.?|.(?:(?!\[")[^.=])*[.=]?/gs;

/** Code of up to this many characters fits a line of the narrowest column, and is kept in one piece. */
const SHORT_CODE = 36;

/** Appends a name that wraps only between its parts. */
function appendName(parent, name) {
  const isPath = name.includes("/") && !name.includes('["');
  (name.match(isPath ? PATH_PART : ADDRESS_PART) ?? []).forEach((part) => element(parent, "span", "name-part", part));
  return parent;
}

function appendProse(parent, sentence) {
  let end = 0;
  for (const match of sentence.matchAll(PUNCTUATED_CODE)) {
    const [whole, opening, quoted, name, closing] = match;
    parent.append(sentence.slice(end, match.index));
    if (name && whole.length > SHORT_CODE) {
      appendName(element(parent, "code"), whole);
    } else {
      // The code and its punctuation go to the next line together.
      const phrase = element(parent, "span", whole.length > SHORT_CODE ? "" : "name-part", opening);
      element(phrase, "code", quoted ? "quoted" : "", quoted ?? name).after(closing);
    }
    end = match.index + whole.length;
  }
  parent.append(sentence.slice(end));
  return parent;
}

/** Appends a command line that wraps between its words, or else between the parts of an address. */
function appendCommand(parent, command) {
  for (const word of command.split(/( )/)) {
    if (word === " ") parent.append(word);
    else if (word.length > SHORT_CODE) appendName(parent, word);
    else element(parent, "span", "name-part", word);
  }
}

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
