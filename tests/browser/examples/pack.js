import { loadPack } from "./jigsaw/webgl.js";

export async function showPuzzle(gl) {
  const pack = await loadPack(gl, "puzzles");
  const [{ name, levels }] = pack.puzzles;
  const puzzle = await pack.open(name, levels[0].name);
  puzzle.draw(puzzle.solved);
  return puzzle;
}
