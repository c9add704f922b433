
// In a notebook, the kernel draws each picture. This file follows live.js and view.js.

async function render({ model, el }) {
  const { replies, ask } = await connect(model, el);
  const show = createView(el.appendChild(document.createElement("div")), ask);
  let address = null;

  function onPicture() {
    const old = address;
    address = URL.createObjectURL(new Blob([replies.get("png")], { type: "image/png" }));
    onState();
    if (old !== null) {
      setTimeout(() => URL.revokeObjectURL(old), 1000); // it may still be loading
    }
  }

  function onState() {
    show(replies.get("state"), address);
  }

  replies.on("change:png", onPicture);
  replies.on("change:state", onState);
  onPicture();
  return () => {
    replies.off("change:png", onPicture);
    replies.off("change:state", onState);
    URL.revokeObjectURL(address);
  };
}

export default { render };
