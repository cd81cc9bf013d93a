import { loadPack } from "./jigsaw/pixi.js";

export async function showPuzzle(stage) {
  const pack = await loadPack("puzzles");
  const [{ name, levels }] = pack.puzzles;
  const puzzle = await pack.open(name, levels[0].name);
  stage.addChild(puzzle.view);
  return puzzle;
}
