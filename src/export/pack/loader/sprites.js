// Makes a pack's pieces out of any engine's containers and sprites, and keeps joined ones one body.

import { groupsOf, readPack } from "./pack.js";
import { drawPages } from "./pages.js";

/** @import { Choices } from "./pack.js" */
/** @import { Pages, Part } from "./pages.js" */
/** @import { Piece } from "./web.js" */
/** @typedef {{x: number, y: number, rotation: number, visible: boolean}} Node */
/** @typedef {Piece & {lifted: boolean, selected: boolean, group: number[]}} Facts */
/**
 * @template {Node} Box
 * @typedef {object} Engine What an adapter does for one puzzle.
 * @property {() => Box} box Makes an empty container.
 * @property {(part: Part, id: number, tint: number) => Node} sprite Makes one, with its pivot at the origin.
 * @property {(parent: Box, child: any) => void} add Takes the child from any other parent.
 * @property {(box: Box, piece: Piece) => void} listen Has it take input on its true shape.
 * @property {(box: Box) => boolean} isGone Whether the game has destroyed it.
 * @property {(box: Box) => {parent: object, index: number} | undefined} place Nothing if it is hidden or scaled.
 * @property {(box: Box) => number} turnOnScreen
 * @property {(view: Box, update: () => void) => void} everyFrame
 * @property {(page: number) => void} refresh Takes up a page that was drawn again.
 * @property {(boxes: Box[]) => void} close Destroys them and the textures, and closes the level.
 */

const WHITE = 0xffffff;
/** What lies under a face, from the bottom up, and how far it lies towards the viewer and from the light, in cells. */
const LAYERS = /** @type {const} */ ([
  { part: "shadow", tint: WHITE, down: 0.05, thrown: 0.02 },
  { part: "glow", tint: WHITE, down: 0.025, thrown: 0 },
  { part: "wall", tint: WHITE, down: 0.05, thrown: 0 },
  // The print is drawn down over the top of the wall, which also fills the corners between joined pieces.
  { part: "face", tint: 0x707070, down: 0.018, thrown: 0 },
]);
const LIFTED_THROW = 0.15;
const TO_VIEWER = [0.28, 0.96];

/**
 * @template {Node} Box
 * @param {string | URL | undefined} base
 * @param {(level: Pages) => Engine<Box>} adapt
 */
export async function loadSprites(base, adapt) {
  const pack = await readPack(base);
  /** @param {string | null} name @param {string | number} level @param {Choices & {resolution?: number}} choices */
  async function open(name, level, choices = {}) {
    const drawn = await drawPages(pack, name, level, choices);
    return build(adapt(drawn), drawn, choices.shadows ?? true);
  }
  return { puzzles: pack.puzzles, dies: pack.dies, address: pack.files.address, open };
}

/** @template {Node} Box @param {Engine<Box>} engine @param {Pages} level @param {boolean} hasShadows */
function build(engine, level, hasShadows) {
  const [view, { width, height, cellSize }] = [engine.box(), level];
  const cards = level.pieces.map((facts) => {
    /** @type {Box & Facts} */
    const piece = Object.assign(engine.box(), facts, facts.home, { lifted: false, selected: false, group: [facts.id] });
    const layers = LAYERS.map(() => engine.box());
    const sprites = LAYERS.map(({ part, tint }) => engine.sprite(part, facts.id, tint));
    for (const child of [...layers, engine.sprite("face", facts.id, WHITE)]) engine.add(piece, child);
    engine.listen(piece, facts);
    engine.add(view, piece);
    /** `carrier` is the id of the piece whose layers hold its sprites. */
    return { piece, layers, sprites, carrier: -1 };
  });

  /** The first piece of a group carries all that lies under its faces. @param {number[]} group */
  function drawAsOne(group) {
    const { piece: first, layers } = cards[group[0]];
    for (const card of group.map((id) => cards[id])) {
      card.piece.group = group;
      if (card.carrier === first.id) continue;
      // Those of a carrier that the game has destroyed went with it.
      if (cards[card.carrier]?.piece.group.length === 0)
        card.sprites = LAYERS.map(({ part, tint }) => engine.sprite(part, card.piece.id, tint));
      card.carrier = first.id;
      for (const [at, sprite] of card.sprites.entries()) {
        engine.add(
          layers[at],
          Object.assign(sprite, { x: card.piece.home.x - first.home.x, y: card.piece.home.y - first.home.y }),
        );
      }
    }
    const [turn, light] = [engine.turnOnScreen(first), (level.light * Math.PI) / 180];
    for (const [at, { part, down, thrown }] of LAYERS.entries()) {
      const far = part === "shadow" && first.lifted ? LIFTED_THROW : thrown;
      const [x, y] = [TO_VIEWER[0] * down - Math.cos(light) * far, TO_VIEWER[1] * down + Math.sin(light) * far];
      layers[at].x = cellSize * (x * Math.cos(turn) + y * Math.sin(turn));
      layers[at].y = cellSize * (y * Math.cos(turn) - x * Math.sin(turn));
      layers[at].visible =
        part === "glow" ? group.some((id) => cards[id].piece.selected) : part !== "shadow" || hasShadows;
    }
  }

  let shownFinish = 0;
  function update() {
    if (puzzle.finish !== shownFinish) level.shine(puzzle.finish).forEach(engine.refresh);
    shownFinish = puzzle.finish;
    /** @type {Map<object, {piece: Box & Facts, index: number}[]>} */
    const piles = new Map();
    const alone = [];
    for (const { piece, sprites, carrier } of cards) {
      if (engine.isGone(piece)) {
        if (piece.group.length > 0 && !engine.isGone(cards[carrier].piece))
          for (const sprite of sprites) sprite.visible = false;
        piece.group = [];
        continue;
      }
      const place = engine.place(piece);
      if (!place) alone.push([piece.id]);
      else
        (piles.get(place.parent) ?? piles.set(place.parent, []).get(place.parent))?.push({ piece, index: place.index });
    }
    for (const pile of piles.values()) {
      pile.sort((a, b) => a.index - b.index);
      const poses = pile.map(({ piece: { id, x, y, rotation, lifted } }) => ({ id, x, y, angle: rotation, lifted }));
      for (const group of groupsOf(level, poses)) drawAsOne(group.map(({ id }) => id));
    }
    alone.forEach(drawAsOne);
  }

  const pieces = cards.map(({ piece }) => piece);
  const puzzle = { view, width, height, cellSize, pieces, finish: 0, close: () => engine.close([...pieces, view]) };
  update();
  engine.everyFrame(view, update);
  return puzzle;
}
