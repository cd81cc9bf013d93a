import { loadPack } from "./jigsaw/phaser.js";

export async function showPuzzle(scene) {
  const pack = await loadPack(scene, "puzzles");
  const [{ name, levels }] = pack.puzzles;
  return pack.open(name, levels[0].name);
}
