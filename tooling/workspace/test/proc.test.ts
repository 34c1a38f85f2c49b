import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const FOR_LINUX = /^packages\/(probe\/src\/|supervisor\/src\/platform\/linux\/|internal\/src\/linux-proc\.ts$)/;

test("only the code for Linux names a path in /proc", () => {
  const folders = ["apps", "packages"].flatMap((group) =>
    readdirSync(join(ROOT, group)).map((name) => `${group}/${name}/src`),
  );
  const sources = folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const readers = sources.filter(
    (path) => /\.tsx?$/.test(path) && /["'`]\/proc\b/.test(readFileSync(join(ROOT, path), "utf8")),
  );
  expect(readers).toContain("packages/internal/src/linux-proc.ts");
  expect(readers.filter((path) => !FOR_LINUX.test(path))).toEqual([]);
});
