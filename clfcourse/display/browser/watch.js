
// A form's ordinary widgets say nothing when the kernel is gone. This file follows live.js.

async function render({ model, el }) {
  const { ask } = await connect(model, el);
  const shown = new AbortController();

  function onUse({ target }) {
    if (el.parentElement?.contains(target) && target.closest("button, input, select")) {
      ask({});
    }
  }

  for (const type of ["click", "input"]) {
    window.addEventListener(type, onUse, { capture: true, signal: shown.signal });
  }
  return () => shown.abort();
}

export default { render };
