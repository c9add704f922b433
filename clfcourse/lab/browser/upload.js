
// A button that sends a file to the kernel in pieces. Jupyter closes the connection
// at a message of over 10 MB, so the file cannot go whole. This file follows live.js.

const PIECE = 1_000_000; // bytes

// A key in one of the lab's lists is not for the notebook, where x would cut the cell.
// Escape and a presenter's remote still are.
function keepKey({ target, key }) {
  const isOurs = !["Escape", "PageDown", "PageUp"].includes(key);
  target.closest?.(".data-lab select")?.toggleAttribute("data-lm-suppress-shortcuts", isOurs);
}

async function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-button";
  button.textContent = "Upload";
  const chooser = document.createElement("input");
  chooser.type = "file";
  chooser.hidden = true;
  const problem = document.createElement("span");
  problem.setAttribute("role", "alert");
  el.append(button, chooser, problem);
  const { ask } = await connect(model); // the lab's Watch shows the notice

  async function upload(file) {
    let start = 0;
    let wantsMore;
    do {
      button.textContent = `${Math.round((100 * start) / (file.size || 1))}%`;
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      wantsMore = await ask({ name: file.name, size: file.size, start }, [piece]);
      start += PIECE;
    } while (wantsMore);
  }

  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    if (!chooser.files.length) return;
    button.disabled = true;
    problem.textContent = "";
    try {
      await upload(chooser.files[0]);
    } catch (error) {
      problem.textContent = ` The upload failed. ${error.message}`;
    } finally {
      chooser.value = ""; // so that the same file can be chosen again
      button.textContent = "Upload";
      button.disabled = false;
    }
  });

  const shown = new AbortController();
  window.addEventListener("keydown", keepKey, { capture: true, signal: shown.signal });
  return () => shown.abort();
}

export default { render };
