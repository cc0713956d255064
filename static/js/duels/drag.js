// Dragging a piece, from the board or the hand, with any pointer. A press that stays put is a tap.

const SLOP_PX = 7;

function squareAt({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest("[data-square]") ?? null;
}

/** `lift(source)` says whether the piece may be dragged. `drop` gets a square, or null. */
export function enableDragging(session, { lift, drop }) {
  const { root } = session;
  let drag = null;

  function begin() {
    const piece = drag.source.querySelector(".piece");
    if (!piece || !lift(drag.source)) {
      drag = null;
      return;
    }
    drag.ghost = piece.cloneNode(true);
    drag.ghost.classList.add("carried");
    drag.ghost.style.width = `${root.querySelector("[data-square]").offsetWidth * 1.15}px`;
    document.body.append(drag.ghost);
    drag.source.dataset.lifted = "";
  }

  function hover(square) {
    if (drag.over) delete drag.over.dataset.hovered;
    drag.over = square;
    if (square) square.dataset.hovered = "";
  }

  function end(square) {
    if (drag.ghost) {
      hover(null);
      drag.ghost.remove();
      delete drag.source.dataset.lifted;
      // The release would also click, and so put the piece down again.
      const swallow = (event) => event.stopPropagation();
      window.addEventListener("click", swallow, true);
      setTimeout(() => window.removeEventListener("click", swallow, true));
      if (square !== drag.source) drop(square?.dataset.square ?? null);
    }
    drag = null;
  }

  root.addEventListener("pointerdown", (event) => {
    // A first finger means that the last one has lifted, whether or not we were told.
    if (drag && event.isPrimary) end(null);
    const source = event.target.closest("[data-square], [data-code]");
    if (drag || !source || event.button !== 0) return;
    drag = { source, id: event.pointerId, x: event.clientX, y: event.clientY };
  });
  session.listen(window, "pointermove", (event) => {
    if (drag?.id !== event.pointerId) return;
    const distance = Math.hypot(event.clientX - drag.x, event.clientY - drag.y);
    if (!drag.ghost && distance > SLOP_PX) begin();
    if (!drag?.ghost) return;
    drag.ghost.style.left = `${event.clientX}px`;
    drag.ghost.style.top = `${event.clientY}px`;
    hover(squareAt(event));
  });
  session.listen(window, "pointerup", (event) => {
    if (drag?.id === event.pointerId) end(squareAt(event));
  });
  session.listen(window, "pointercancel", (event) => {
    if (drag?.id === event.pointerId) end(null);
  });
}
