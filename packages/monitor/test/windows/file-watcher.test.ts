import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { watchFiles } from "../../src/policies/files/file-watcher.js";

test("a pattern with backslashes selects a file in a subfolder, whose change is reported", async () => {
  const cwd = scratchFolder();
  const page = join("src", "deep", "page.txt");
  mkdirSync(join(cwd, "src", "deep"), { recursive: true });
  for (const name of [page, join("src", "other.md")]) writeFileSync(join(cwd, name), "first");
  const paths = [];
  const events = { onChange: ({ path }) => paths.push(path), onProblem: expect.fail, onStale: () => undefined };
  onTestFinished(watchFiles({ cwd, watch: ["src\\**\\*.txt"], ignore: [] }, join(cwd, "state"), events));
  // The first report may be that of the scan.
  await until("its change", () => {
    writeFileSync(join(cwd, page), "second");
    return paths.length > 1;
  });
  expect(new Set(paths)).toEqual(new Set([page]));
});
