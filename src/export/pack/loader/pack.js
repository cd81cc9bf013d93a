// Reads a pack, and lays a die on a picture. Nothing here draws.

import { filesAt, seenFrom } from "./web.js";

/** @import { Look, Piece, Pose, Size } from "./web.js" */
/** @typedef {{name: string, cut: string, file: string, rect?: number[], turned?: boolean, picture?: string}} Level */
/** @typedef {Size & {name: string, picture: string, thumbnail: string, levels: Level[], info?: Record<string, unknown>}} Puzzle */
/** @typedef {Size & {name: string, cut: string, file: string, turns: boolean}} ListedDie */
/** @typedef {{center: number[], face: number[], halo: number[], neighbors: number[], border: boolean, shape: number[], figure?: string}} DiePiece */
/** @typedef {Size & {cell_size: number, range: number, bevel_width: number, page: string, page_size: number[], pieces: DiePiece[]}} Die */
/** @typedef {Size & {file: string, turned: boolean, cover: number[]}} Layout `cover` is the die's part of the picture, in UV. */
/**
 * @typedef {object} Choices
 * @property {string} [cut] By default, the first that has the level.
 * @property {ImageBitmapSource} [picture] A player's file or any image, in place of the puzzle's own.
 * @property {number[]} [focus] What a crop of that keeps, in fractions from its top left.
 * @property {boolean} [shadows]
 */

/** @typedef {Awaited<ReturnType<typeof readPack>>} Pack */

/** Pieces are joined while they lie this near to how they do in the picture: in cells, at least in pixels, and in radians. */
const [NEAR, LEAST_NEAR, PARALLEL] = [0.015, 0.75, 0.01];
/** A player's picture makes a puzzle of at most so many pixels a side, so that an adapter's pages stay small. */
const LONGEST_OWN = 2048;

/** @param {string | URL} [base] The pack's folder. */
export async function readPack(base) {
  const files = filesAt(base);
  /** @type {{format: number, look: Look & {background: string}, dies: ListedDie[], puzzles: Puzzle[]}} */
  const { format, look, dies, puzzles } = await files.json("index.json");
  if (format !== 2)
    throw new Error(`${files.address("index.json")} has format ${format}. Use its own loader, or bake it again.`);

  /**
   * The picture's file, and the layout for a picture of some size.
   * @param {string | null} name @param {string | number} levelName @param {Choices} choices
   */
  function find(name, levelName, { cut, picture, focus = [0.5, 0.5] }) {
    /** @param {{name: string, cut: string}} level */
    const isWanted = (level) => level.name === String(levelName) && level.cut === (cut ?? level.cut);
    const puzzle = puzzles.find((puzzle) => puzzle.name === name);
    const own = puzzle?.levels.find(isWanted);
    const first = own ?? (picture && !name ? dies.find(isWanted) : undefined);
    if (!first)
      throw new Error(`The pack has no puzzle ${name} with a level ${levelName}${cut ? ` of the cut ${cut}` : ""}.`);
    // Two commands may give one name to different cuts. Each has a folder of its own.
    const alike = dies.filter((die) => die.name === first.name && die.cut === first.cut);
    const family = folderOf((alike.find(({ file }) => file === first.file) ?? alike[0] ?? first).file);
    const shared = alike.filter(({ file }) => folderOf(file) === family);

    /** @param {Size} size @returns {Layout} */
    function layout(size) {
      const longest = Math.min(Math.max(size.width, size.height), LONGEST_OWN);
      if (!puzzle || !own) return cropped(size, nearest(shared, size), focus, longest);
      const [x, y, width, height] = own.rect ?? [0, 0, puzzle.width, puzzle.height];
      const cover = own.picture
        ? [0, 0, 1, 1]
        : [x / puzzle.width, y / puzzle.height, width / puzzle.width, height / puzzle.height];
      const baked = { file: own.file, turned: Boolean(own.turned), width, height, cover };
      if (!picture) return baked;
      return cropped(size, shared.length > 0 ? nearest(shared, size) : baked, focus, Math.max(width, height));
    }
    return { pictureFile: own?.picture ?? puzzle?.picture ?? "", layout };
  }

  return { files, look, dies, puzzles, find };
}

/** @param {string} file */
function folderOf(file) {
  return file.slice(0, file.lastIndexOf("/"));
}

/** The die whose proportions are nearest a picture's, as it lies on that. @param {ListedDie[]} dies @param {Size} size */
function nearest(dies, size) {
  const ways = dies.flatMap(({ file, width, height, turns }) => [
    { file, width, height, turned: false },
    ...(turns ? [{ file, width: height, height: width, turned: true }] : []),
  ]);
  /** @param {Size} way */
  const misfit = (way) => Math.abs(Math.log((way.width * size.height) / (way.height * size.width)));
  return ways.reduce((best, way) => (misfit(way) < misfit(best) ? way : best));
}

/**
 * @param {Size} picture @param {Size & {file: string, turned: boolean}} die @param {number[]} focus
 * @param {number} longest The result's longer side.
 * @returns {Layout}
 */
function cropped(picture, { file, turned, width, height }, [x, y], longest) {
  const wider = (width * picture.height) / (height * picture.width);
  const [across, down] = [Math.min(wider, 1), Math.min(1 / wider, 1)];
  /** @param {number} focus @param {number} share */
  const start = (focus, share) => Math.min(Math.max(focus - share / 2, 0), 1 - share);
  const scale = longest / Math.max(width, height);
  const cover = [start(x, across), start(y, down), across, down];
  return { file, turned, cover, width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** A die's pieces and axes in the picture. @param {Die} die @param {Layout} layout */
export function layOut(die, { width, height, turned }) {
  const axes = turned
    ? [0, height / die.width, -width / die.height, 0]
    : [width / die.width, 0, 0, height / die.height];
  /** @param {number} x @param {number} y */
  const inPicture = (x, y) => [axes[0] * x + axes[2] * y, axes[1] * x + axes[3] * y];
  /** @type {(Piece & {figure?: string})[]} */
  const pieces = die.pieces.map(({ center, face: [left, top, wide, high], neighbors, border, shape, figure }, id) => {
    const [[x, y], from, size] = [
      inPicture(center[0], center[1]),
      inPicture(left - center[0], top - center[1]),
      inPicture(wide, high),
    ];
    return {
      id,
      home: { x: turned ? x + width : x, y },
      neighbors,
      isBorder: border,
      figure,
      bounds: [from[0] + Math.min(size[0], 0), from[1], Math.abs(size[0]), size[1]],
      outline: () => shape.flatMap((x, at) => (at % 2 === 0 ? inPicture(x, shape[at + 1]) : [])),
    };
  });
  return { axes, pieces, cellSize: die.cell_size * Math.sqrt((width * height) / (die.width * die.height)) };
}

/**
 * The bodies that joined pieces make, from the bottom of the pile to the top. Each lies where its lowest piece does.
 * @param {{pieces: Piece[], cellSize: number}} level @param {Pose[]} poses
 */
export function groupsOf({ pieces, cellSize }, poses) {
  /** @param {Pose} pose @param {Pose} other */
  function isJoined(pose, other) {
    const [{ x, y }, from, to] = [seenFrom(pose, other), pieces[pose.id].home, pieces[other.id].home];
    return (
      Boolean(pose.lifted) === Boolean(other.lifted) &&
      Math.hypot(x + from.x - to.x, y + from.y - to.y) < Math.max(NEAR * cellSize, LEAST_NEAR) &&
      Math.abs(Math.sin((pose.angle - other.angle) / 2)) < PARALLEL / 2
    );
  }

  const [byId, taken] = [new Map(poses.map((pose) => [pose.id, pose])), new Set()];
  /** @type {Pose[][]} */
  const groups = [];
  for (const first of [...poses.filter(({ lifted }) => !lifted), ...poses.filter(({ lifted }) => lifted)]) {
    if (taken.has(first)) continue;
    const group = [first];
    taken.add(first);
    // This also visits those that it adds.
    for (const pose of group) {
      for (const id of pieces[pose.id].neighbors) {
        const other = byId.get(id);
        if (!other || taken.has(other) || !isJoined(pose, other)) continue;
        group.push(other);
        taken.add(other);
      }
    }
    groups.push(group);
  }
  return groups;
}
