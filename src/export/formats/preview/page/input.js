// Hands pointers and keys to the scene. Those that it does not take move the camera.

/** @import { Point } from "./bake.js" */
/** @import { Board } from "./board.js" */

/** A pointer that moves fewer screen pixels than this has tapped. */
const TAP = 10;
const RIGHT_BUTTON = 2;
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** @param {Board} board @param {() => boolean} takesAll Whether the scene takes any number of pointers. */
export function listenToPointers(board, takesAll) {
  const { camera, stage } = board;
  /** @type {Map<number, {start: Point, at: Point, taken: boolean, moved: boolean}>} */
  const down = new Map();
  /** @param {MouseEvent} event @returns {Point} */
  const onStage = (event) => ({ x: event.pageX - stage.offsetLeft, y: event.pageY - stage.offsetTop });
  /** The card's text can be selected and scrolled. @param {Event} event */
  const isOnCard = ({ target }) => target instanceof Element && target.closest("#card") !== null;

  stage.addEventListener("pointerdown", (event) => {
    // The right button opens a menu, after which its release may never come.
    if (isOnCard(event) || event.button === RIGHT_BUTTON) return;
    const at = onStage(event);
    stage.setPointerCapture(event.pointerId);
    // A second finger makes a pinch of both.
    const pinches = down.size > 0 && !takesAll();
    for (const [id, pointer] of pinches ? down : []) {
      board.scene?.release(id, false);
      Object.assign(pointer, { taken: false, moved: true });
    }
    const taken = !pinches && event.button === 0 && Boolean(board.scene?.press(event.pointerId, camera.toTable(at)));
    down.set(event.pointerId, { start: at, at, taken, moved: pinches || event.button !== 0 });
  });

  /** @param {number} id @param {boolean} tapped */
  const release = (id, tapped) => {
    board.scene?.release(id, tapped);
    down.delete(id);
  };

  stage.addEventListener("pointermove", (event) => {
    // Its release went to a menu or to another window.
    if (event.pointerType === "mouse" && event.buttons === 0 && down.has(event.pointerId))
      release(event.pointerId, false);
    const [at, pointer] = [onStage(event), down.get(event.pointerId)];
    const other = [...down.values()].find((other) => other !== pointer);
    if (pointer) pointer.moved ||= down.size > 1 || Math.hypot(at.x - pointer.start.x, at.y - pointer.start.y) > TAP;
    if (pointer && !pointer.taken && !pointer.moved) return;
    if (!pointer || pointer.taken) {
      // A piece that was dropped off the stage would seem lost.
      const within = { x: Math.min(Math.max(at.x, 0), camera.width), y: Math.min(Math.max(at.y, 0), camera.height) };
      board.scene?.move(event.pointerId, camera.toTable(within));
    } else {
      camera.pan((at.x - pointer.at.x) / down.size, (at.y - pointer.at.y) / down.size);
      if (other) {
        const [before, after] = [pointer.at, at].map(({ x, y }) => Math.hypot(x - other.at.x, y - other.at.y) || 1);
        camera.magnify(after / before, { x: (at.x + other.at.x) / 2, y: (at.y + other.at.y) / 2 });
      }
      board.wake();
    }
    if (pointer) pointer.at = at;
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    stage.addEventListener(type, (event) => {
      release(event.pointerId, type === "pointerup" && down.get(event.pointerId)?.moved === false);
    });
  }

  /** @param {WheelEvent} event */
  const zoom = (event) => {
    if (isOnCard(event)) return;
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with the control key.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    camera.magnify(Math.exp(-0.002 * Math.min(Math.max(pixels, -200), 200)), onStage(event));
    board.wake();
  };
  stage.addEventListener("wheel", zoom, { passive: false });
}

/** @param {Board} board */
export function listenToKeys(board) {
  // A control that was worked with a pointer gives the keys back to the table. One that was reached by Tab keeps them.
  let usesPointer = false;
  addEventListener("pointerdown", () => {
    usesPointer = true;
  });
  for (const type of ["click", "change"]) {
    addEventListener(type, ({ target }) => {
      const keeps = `[type=number], [popovertarget], #card dl${type === "click" ? ", select" : ""}`;
      if (usesPointer && target instanceof Element && !target.closest(keeps)) setTimeout(() => board.table.focus());
    });
  }
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    usesPointer = false;
    const isOnTable = event.target === board.table || event.target === document.body;
    // Elsewhere, arrows and Enter work the control that has the focus.
    const isShortcut = key === "n" || key === "p" || key === "0" || key in ZOOMS;
    const isTyping = event.target instanceof Element && event.target.matches("select, [type=number]");
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    if (!isOnTable && !isShortcut) return;
    const [x, y] = (ARROWS[key] ?? []).map((step) => step * (event.shiftKey ? 4 : 1));
    if (!board.scene?.key(key, key in ARROWS ? { x, y } : undefined)) {
      if (key in ARROWS) board.camera.pan(-40 * x, -40 * y);
      else if (key in ZOOMS) board.camera.magnify(ZOOMS[key]);
      else if (key === "0") board.fit();
      else return;
    }
    if (key !== "escape") event.preventDefault();
    board.table.focus();
    board.wake();
  });
}
