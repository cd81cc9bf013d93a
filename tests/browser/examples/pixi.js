import { Assets, Sprite } from "pixi.js";

export async function showPuzzle(stage) {
  const first = await Assets.load("photo-pieces/pixi.json");
  for (const sheet of [first, ...first.linkedSheets]) {
    for (const [name, { center }] of Object.entries(sheet.data.frames)) {
      stage.addChild(new Sprite({ texture: sheet.textures[name], position: center }));
    }
  }
}
