import { execFileSync } from "node:child_process";
import { commandLine } from "@lifesign/format";
import fc from "fast-check";
import { expect, test } from "vitest";
import { throughShell } from "../src/core/shell-line.js";

test("a shell line does the same when its last command is made the main process", () => {
  const gap = fc.constantFrom(" ", "  ", " \\\n  ");
  const spaced = (words) => fc.array(fc.tuple(words, gap), { maxLength: 2 }).map((pairs) => pairs.flat().join(""));
  const prefix = fc.constantFrom("A=1", 'A="x && y"', "A=${B:-b c}", "B=a\\ b", "2>/dev/null", "2>&1");
  const argument = fc.constantFrom("A", "B", "'&&'", '"a\\"&& b"', "\\;", "A=2", "2>&1");
  const program = fc.constantFrom("printenv", "echo", "cd /", "export A=3", "umask 022", "set -e", "unset A", "");
  const command = fc.tuple(spaced(prefix), program, gap, spaced(argument)).map((parts) => parts.join(""));
  const line = fc
    .tuple(fc.array(command, { minLength: 1, maxLength: 2 }), gap)
    .map(([all, gap]) => all.join(`&&${gap}`));
  const lines = fc.sample(line, { seed: 25, numRuns: 300 }).filter((line) => line.trim());

  const resultsOf = (scope) => {
    const scripts = lines.map((line) => commandLine([throughShell([line], true, scope, "linux")[2]]));
    const input = scripts.map((script) => `(eval ${script}) 2>/dev/null </dev/null; echo "$?@"`).join("\n");
    const results = execFileSync("sh", { input, encoding: "utf8", env: { PATH: "/usr/bin:/bin" } }).split("@\n");
    return lines.map((line, index) => [line, results[index]]);
  };
  const [asTyped, withExec] = [resultsOf("tree"), resultsOf("main")];
  const succeeded = (_, index) => /(^|\n)0$/.test(asTyped[index][1]);
  expect(asTyped.filter(succeeded).length).toBeGreaterThan(50);
  expect(withExec.filter(succeeded)).toEqual(asTyped.filter(succeeded));
});
