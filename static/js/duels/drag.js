// Dragging a piece, from the board or the hand, with any pointer. A press that stays put is a tap.

const SLOP_PX = 7;

function squareAt({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest("[data-square]") ?? null;
}

/** `lift(handle)` says whether the piece may be dragged. `drop` gets a square, or null. */
export function enableDragging(session, { lift, drop }) {
  const { root } = session;
  let drag = null;

  function begin(event) {
    const piece = drag.handle.querySelector(".piece");
    // A finger scrolls the hand until it leaves it. The browser would take any slanting drag.
    const hand = drag.handle.closest(".hand");
    if (hand && event.pointerType === "touch" && !squareAt(event)) {
      drag.scrolledFrom ??= hand.scrollLeft;
      hand.scrollLeft = drag.scrolledFrom + drag.x - event.clientX;
      return;
    }
    if (!piece || !lift(drag.handle)) {
      drag = null;
      return;
    }
    drag.ghost = piece.cloneNode(true);
    drag.ghost.classList.add("carried");
    drag.ghost.style.width = `${root.querySelector("[data-square]").offsetWidth * 1.15}px`;
    document.body.append(drag.ghost);
    drag.handle.dataset.lifted = "";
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
      delete drag.handle.dataset.lifted;
      // The release would also click, and so put the piece down again.
      const swallow = (event) => event.stopPropagation();
      window.addEventListener("click", swallow, true);
      setTimeout(() => window.removeEventListener("click", swallow, true));
      if (square !== drag.handle) drop(square?.dataset.square ?? null);
    }
    drag = null;
  }

  root.addEventListener("pointerdown", (event) => {
    // A first finger means that the last one has lifted, whether or not we were told.
    if (drag && event.isPrimary) end(null);
    const handle = event.target.closest("[data-square], [data-code]");
    if (drag || !handle || event.button !== 0) return;
    drag = { handle, id: event.pointerId, x: event.clientX, y: event.clientY };
  });
  session.listen(window, "pointermove", (event) => {
    if (drag?.id !== event.pointerId) return;
    const distance = Math.hypot(event.clientX - drag.x, event.clientY - drag.y);
    if (!drag.ghost && distance > SLOP_PX) begin(event);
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
