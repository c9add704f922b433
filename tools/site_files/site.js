// On the site, an explorer's pictures were drawn beforehand. This file follows view.js.

function indexOfLeast(numbers) {
  return numbers.indexOf(Math.min(...numbers));
}

// The number of the frame that best has the `wanted` {control's number: position}, and
// that changes the other controls least.
function nearestFrame(frames, current, wanted) {
  const cost = (frame) =>
    frame.at.reduce((total, position, i) => {
      if (i in wanted) {
        return total + 1e6 * Math.abs(position - wanted[i]);
      }
      const change = Math.abs(position - current.at[i]);
      return total + (change > 0 ? 1e3 + change : 0);
    }, 0);
  return indexOfLeast(frames.map(cost));
}

// Each explorer's frames.js calls this.
function addExplorer(name, { state, frames }) {
  const root = document.querySelector(`[data-explorer="${name}"]`);
  const names = state.controls.map((control) => control.name);
  const addressOf = (number) => `${root.dataset.frames}${number}.webp`;
  let shown = 0;
  let dragged = null;

  function stateOf({ at, sizes, caption }, problem) {
    const controls = state.controls.map((control, i) => ({
      ...control,
      size: sizes[control.name] ?? control.options.length,
      position: at[i],
      text: control.options[at[i]],
    }));
    return { ...state, controls, caption, problem, background: addressOf("background") };
  }

  function isInside({ box: [left, top, width, height] }, [across, down]) {
    return across >= left && across <= left + width && down >= top && down <= top + height;
  }

  function frameFor(message) {
    if (message.action === "reset") {
      return 0;
    }
    const wanted = {};
    if (message.action === "set") {
      wanted[names.indexOf(message.name)] = message.position;
    }
    if (message.action === "press") {
      dragged = state.areas.find((area) => isInside(area, message.place));
    }
    for (const { name, axis, places } of (message.place && dragged?.sliders) ?? []) {
      const distances = places.map((place) => Math.abs(place - message.place[axis]));
      wanted[names.indexOf(name)] = indexOfLeast(distances);
    }
    return nearestFrame(frames, frames[shown], wanted);
  }

  async function send(message) {
    const number = frameFor(message);
    let problem = "";
    try {
      await Object.assign(new Image(), { src: addressOf(number) }).decode();
      shown = number;
    } catch {
      problem = "That picture could not be loaded.";
    }
    show(stateOf(frames[shown], problem), addressOf(shown));
  }

  const show = createView(root, send);
  show(stateOf(frames[0], ""), addressOf(0));
}

document.addEventListener("DOMContentLoaded", () => {
  for (const root of document.querySelectorAll("[data-explorer]")) {
    document.head.append(element("script", { src: `${root.dataset.frames}frames.js` }));
  }
});

// Paper cannot be unfolded, so a handout has its answers open.
window.addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("article details:not([open])");
  const toggle = () => folded.forEach((answer) => answer.toggleAttribute("open"));
  toggle();
  window.addEventListener("afterprint", toggle, { once: true });
});
