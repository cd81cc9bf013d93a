import { cpSync, rmSync } from "node:fs";

/** @param {string} path */
const here = (path) => new URL(path, import.meta.url);

// Vite imports nothing from public/, so the pack's loaders are copied among the sources.
cpSync(here("public/puzzles/runtime"), here("jigsaw"), { recursive: true });

const leaveOutRecord = {
  name: "leave-out-record",
  closeBundle: () => rmSync(here("dist/puzzles/.jigsaw-bake"), { recursive: true, force: true }),
};

export default { base: "./", plugins: [leaveOutRecord] };
