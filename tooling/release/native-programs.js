import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileForTarget } from "@lifesign/native/compile.js";
import { fileNameOf, programsOf, readTable } from "@lifesign/native/programs.js";
import { TARGETS } from "@lifesign/native/targets.js";
import { libraryFolderOf } from "@lifesign/native/zig.js";

/** zig links its own routines for arithmetic and memory into every program. */
const ZIG_NOTICE =
  "## zig's compiler_rt (MIT)\n\nCopyright (c) Zig contributors. The terms are those of this package's LICENSE.\n";

/**
 * Puts a package's programs for these targets into its unpacked copy, each beside the licences of what it links. What
 * the checkout had built is left out.
 * @param {{ folder: string, unpacked: string, targets: string[], zig: string }} options
 */
export function addNativePrograms({ folder, unpacked, targets, zig }) {
  const { output, programs } = readTable(folder);
  const leftOut = [...Object.keys(TARGETS), ...Object.keys(programs).flatMap((name) => [name, `${name}.exe`])];
  for (const name of leftOut) rmSync(join(unpacked, output, name), { recursive: true, force: true });

  for (const [name, target] of Object.entries(TARGETS)) {
    const wanted = targets.includes(name) ? programsOf(folder, target.system) : [];
    if (wanted.length === 0) continue;
    const place = join(unpacked, output, name);
    for (const program of wanted) compileForTarget(program, join(place, fileNameOf(program)), target, zig);
    const { library } = target;
    const text = library && readFileSync(join(libraryFolderOf(zig), library.notice), "utf8");
    writeFileSync(join(place, "licenses.txt"), library ? `${ZIG_NOTICE}\n## ${library.name}\n\n${text}` : ZIG_NOTICE);
  }
}
