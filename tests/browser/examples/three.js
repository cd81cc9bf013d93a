import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export async function showPuzzle(scene) {
  const puzzle = await new GLTFLoader().loadAsync("photo-pieces/puzzle.glb");
  scene.add(puzzle.scene);
}
