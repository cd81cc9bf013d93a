// The card with one piece's facts.

import { overlap } from "./bake.js";
import { element } from "./board.js";

/** @import { Box, Piece } from "./bake.js" */

/** @param {{piece: Piece, onStage: Box, isPinned: boolean}} [shown] Left out, the card is hidden. */
export function showCard(shown) {
  const card = element("card", HTMLElement);
  card.hidden = !shown;
  if (!shown) return;
  const { id, uv, edge_codes, edges, name, figure } = shown.piece;
  const facts = {
    "piece-id": [`Piece ${id}`, name ?? figure ?? []].flat().join(" · "),
    "piece-neighbors": edges.map(({ neighbor }) => neighbor ?? "–").join(", "),
    "piece-codes": edge_codes.join(", "),
    "piece-uv": `${uv.x.toFixed(5)}, ${uv.y.toFixed(5)}`,
    "piece-uv-size": `${uv.width.toFixed(5)} × ${uv.height.toFixed(5)}`,
  };
  for (const [name, text] of Object.entries(facts)) element(name, HTMLElement).textContent = text;
  card.classList.toggle("pinned", shown.isPinned);

  /** How much of the piece the card hides from a corner. @param {string} corner */
  const hides = (corner) => {
    card.dataset.corner = corner;
    const box = { x: card.offsetLeft, y: card.offsetTop, width: card.offsetWidth, height: card.offsetHeight };
    const hidden = overlap(box, shown.onStage);
    return hidden ? hidden.width * hidden.height : 0;
  };
  const corners = ["top left", "top right", "bottom left", "bottom right"];
  const hidden = corners.map(hides);
  card.dataset.corner = corners[hidden.indexOf(Math.min(...hidden))];
}
