import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { needs } from "@lifesign/testkit";
import { test } from "vitest";
import { STANDARD } from "../compile.js";
import { HARNESSES } from "../fuzz/harnesses.js";

test.for(HARNESSES)("the fuzzing harness $name still fits the program's headers", ({ name, program }, context) => {
  needs(context, "linux", "cc");
  const source = join(import.meta.dirname, "..", "fuzz", `${name}.c`);
  const words = [...STANDARD, "-fsyntax-only", "-Werror=implicit-function-declaration", "-I.", source];
  const { status, stderr } = spawnSync("cc", words, { cwd: program.folder, encoding: "utf8" });
  context.expect(status, stderr).toBe(0);
});
