
// In a notebook, the kernel draws each picture. This file is appended to view.js.

function render({ model, el }) {
  const answers = new Map(); // for each message on its way, what to call when it is done
  let address = null;

  function send(message) {
    const ticket = Math.random(); // several views may share the one model
    return new Promise((done) => {
      answers.set(ticket, done);
      model.send({ ...message, ticket });
    });
  }

  function onMessage({ answered }) {
    answers.get(answered)?.();
    answers.delete(answered);
  }

  function onPicture() {
    const old = address;
    address = URL.createObjectURL(new Blob([model.get("_png")], { type: "image/png" }));
    onState();
    if (old !== null) {
      setTimeout(() => URL.revokeObjectURL(old), 1000); // it may still be loading
    }
  }

  function onState() {
    show(model.get("_state"), address);
  }

  const show = createView(el.appendChild(document.createElement("div")), send);
  model.on("msg:custom", onMessage);
  model.on("change:_png", onPicture);
  model.on("change:_state", onState);
  onPicture();
  return () => URL.revokeObjectURL(address);
}

export default { render };
