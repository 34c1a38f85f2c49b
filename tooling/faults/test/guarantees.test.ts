import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const PAGE = new URL("../../../docs/guarantees.md", import.meta.url);

/** A citation is a link to a test file, with the test's title as its text. */
const citations = [...readFileSync(PAGE, "utf8").matchAll(/\[([^\]]+)\]\(([^)]+\.test\.ts)\)/g)].map(
  ([, title, path]) => ({ title, file: new URL(path, PAGE) }),
);

test("each test that the guarantees cite exists", () => {
  expect(citations.length).toBeGreaterThan(0);
  const missing = citations.filter(({ title, file }) => !readFileSync(file, "utf8").includes(`"${title}"`));
  expect(missing.map(({ title }) => title)).toEqual([]);
});

test("each file of the fault suite holds a guarantee", () => {
  const files = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.ts"));
  const uncited = files.filter((name) => !citations.some(({ file }) => file.pathname.endsWith(`faults/test/${name}`)));
  expect(uncited).toEqual(["guarantees.test.ts"]);
});
