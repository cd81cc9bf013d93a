import { loadPuzzle } from "./photo-pieces/runtime/webgl.js";

export async function showPuzzle(gl) {
  const puzzle = await loadPuzzle(gl);
  puzzle.draw(puzzle.solved); // A list of { id, x, y, angle }.
}
