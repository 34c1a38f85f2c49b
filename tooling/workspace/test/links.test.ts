import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const within = (folder) => readdirSync(join(root, folder)).map((name) => join(root, folder, name));
const pages = [
  ...[".", "docs", "docs/guides", "examples"].flatMap(within),
  ...["packages", "apps"].flatMap(within).map((folder) => join(folder, "README.md")),
].filter((path) => path.endsWith(".md") && existsSync(path));

const proseOf = (path) => readFileSync(path, "utf8").replace(/^```.*?^```/gms, "");
const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link between pages leads to a file, and to a heading that it has", () => {
  const broken = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${relative(root, page)} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README links every page of the docs", () => {
  const readme = readFileSync(join(root, "README.md"), "utf8");
  const names = readdirSync(join(root, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
  expect(names.filter((name) => !readme.includes(`(docs/${name})`))).toEqual([]);
});
