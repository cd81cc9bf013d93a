import { Scene } from "phaser";

export class Puzzle extends Scene {
  preload() {
    this.load.multiatlas("puzzle", "photo-pieces/phaser.json", "photo-pieces");
  }

  create() {
    for (const name of this.textures.get("puzzle").getFrameNames()) {
      const { center } = this.textures.getFrame("puzzle", name).customData;
      this.add.image(center.x, center.y, "puzzle", name);
    }
  }
}
