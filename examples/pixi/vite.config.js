import { cpSync } from "node:fs";

// Vite imports nothing from public/, so the pack's loaders are copied among the sources.
cpSync(new URL("public/puzzles/runtime", import.meta.url), new URL("jigsaw", import.meta.url), { recursive: true });

export default { base: "./" };
