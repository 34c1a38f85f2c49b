// An esbuild plugin. The JavaScript of both releases of better-sqlite3 is bundled, which is why @lifesign/sqlite pins
// their versions: it must match the addon. Their loaders would look for the addon beside the bundle, so this points
// them at the installed packages.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const INSTALLED = JSON.stringify(fileURLToPath(new URL("../src/installed.ts", import.meta.url)));

/** Code that gives the folder of better-sqlite3, as the last of these packages depends on it. @param {string[]} chain */
const folderVia = (...chain) =>
  `require(${INSTALLED}).nestedPackageFolder(${JSON.stringify([...chain, "better-sqlite3"])})`;

/** @type {import("esbuild").Plugin} */
export const sqliteAddons = {
  name: "sqlite-addons",
  setup(plugin) {
    plugin.onLoad({ filter: /[\\/]better-sqlite3[\\/]lib[\\/]binding\.js$/ }, ({ path }) => ({
      contents: `const __dirname = ${folderVia("@lifesign/sqlite")} + "/lib";\n${readFileSync(path, "utf8")}`,
    }));
    plugin.onLoad({ filter: /[\\/]bindings[\\/]bindings\.js$/ }, () => ({
      contents: `module.exports = (name) => {
        const path = ${folderVia("@lifesign/sqlite", "@lifesign/sqlite-legacy")} + "/build/Release/" + name;
        return require(path);
      };`,
    }));
  },
};
