// A card for each puzzle and for the player's photo, with a button for each level of the chosen cut.

import { delMany, get, keys, set } from "idb-keyval";

/** @typedef {Awaited<ReturnType<typeof import("./jigsaw/pixi.js").loadPack>>} Pack */
/** @typedef {{name: string | null, title: string, thumbnail: string, picture?: Blob, levels: {name: string, cut: string}[]}} Card */
/** @typedef {Card & {level: string, cut: string, turning: boolean, key: string}} Choice `key` names its saved game. */

/** @param {string} id */
export const element = (id) => /** @type {HTMLInputElement & HTMLCanvasElement} */ (document.getElementById(id));
/** @param {string[]} names */
const unique = (names) => [...new Set(names)];

/** @param {Pack} pack @param {(choice: Choice) => Promise<void>} play */
export async function showMenu(pack, play) {
  /** @type {Card[]} */
  const cards = pack.puzzles.map(({ name, info, thumbnail, levels }) => {
    return { name, title: String(info?.title ?? name), thumbnail: pack.address(thumbnail), levels };
  });
  const [picture, saved] = [await get("photo"), await keys()];
  if (picture)
    cards.unshift({
      name: null,
      title: "Your photo",
      thumbnail: URL.createObjectURL(picture),
      picture,
      levels: pack.dies,
    });
  const cuts = unique(cards.flatMap(({ levels }) => levels.map(({ cut }) => cut)));
  if (!element("cut").value) element("cut").append(...cuts.map((cut) => new Option(cut)));

  /** @param {Choice} choice */
  function button(choice) {
    const className = saved.includes(choice.key) ? "saved" : "";
    const onclick = async () => {
      element("menu").inert = true;
      element("message").value = "Cutting…";
      try {
        await play(choice);
        element("menu").hidden = true;
      } catch (error) {
        element("message").value = String(error);
      }
      element("menu").inert = false;
    };
    return Object.assign(document.createElement("button"), { textContent: choice.level, className, onclick });
  }

  /** @param {Card} card */
  function article(card) {
    const [cut, turning] = [element("cut").value, element("turning").checked];
    const levels = unique(card.levels.filter((level) => level.cut === cut).map(({ name }) => name));
    const [made, title, row] = ["article", "h2", "div"].map((tag) => document.createElement(tag));
    title.textContent = card.title;
    for (const level of levels.sort(new Intl.Collator("en", { numeric: true }).compare))
      row.append(button({ ...card, level, cut, turning, key: JSON.stringify([card.name, cut, level, turning]) }));
    made.append(Object.assign(new Image(), { src: card.thumbnail, alt: "", loading: "lazy" }), title, row);
    return levels.length > 0 ? [made] : [];
  }

  async function takePhoto() {
    const [file] = element("photo").files ?? [];
    if (!file) return;
    if (!(await createImageBitmap(file).catch(() => null))) {
      element("message").value = `This browser cannot open ${file.name}. Choose a JPEG, PNG or WebP.`;
      return;
    }
    await delMany(saved.filter((key) => String(key).startsWith("[null,")));
    await set("photo", file);
    await showMenu(pack, play);
  }

  const fill = () => element("cards").replaceChildren(...cards.flatMap(article));
  element("cut").onchange = fill;
  element("turning").onchange = fill;
  element("photo").onchange = takePhoto;
  element("message").value = "";
  element("menu").hidden = false;
  fill();
}
