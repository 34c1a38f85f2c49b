import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/**
 * The licences of the packages that these files belong to, as one text. A bundle must carry them.
 * @param {string[]} files
 */
export function licensesOf(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `## ${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
  });
  return [...new Set(notices)].sort().join("\n");
}

/**
 * An esbuild plugin that writes the licences of what was bundled.
 * @param {string} path
 * @returns {NonNullable<import("tsup").Options["esbuildPlugins"]>[number]}
 */
export const bundledLicenses = (path = "dist/licenses.txt") => ({
  name: "bundled-licenses",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const text = licensesOf(Object.keys(metafile?.inputs ?? {}).map((file) => resolve(file)));
      mkdirSync(dirname(path), { recursive: true });
      if (text) writeFileSync(path, text);
    });
  },
});
