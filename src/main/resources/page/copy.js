// The button that copies a command.

const COPIED_MILLISECONDS = 1500;

/** A page that is served over plain HTTP has no `navigator.clipboard`. */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = element(document.body, "textarea", "offscreen");
  field.value = text;
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused.focus();
  return isCopied;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

function appendCopyButton(parent, command) {
  const made = button(parent, "copy", "Copy", async () => {
    // A report puts a zero-width space into what GitHub's runner would obey, and a shell would keep that space.
    made.textContent = (await copy(command.replaceAll("#\u200B#", "##"))) ? "Copied" : "Failed";
    setTimeout(() => (made.textContent = "Copy"), COPIED_MILLISECONDS);
  });
  made.title = "Copy the command";
  made.setAttribute("aria-live", "polite");
}
