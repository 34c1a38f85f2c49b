// Runs the keeper's contract suite on the two Linux keepers of the tarballs, which have musl where a checkout's has the
// system's C library. The one for the other processor runs under qemu-user.
//
//   node test-targets.js [--target linux-x64|linux-arm64]... [TEST_FILE...]
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { condaBin } from "@lifesign/workspace/conda.js";
import { root } from "@lifesign/workspace/prepare.js";
import { extract } from "tar";
import { tarballsFor } from "./tarballs.js";

const KEEPER = "lifesign-keeper";
/** @type {Record<string, string>} Debian 12's qemu 7 refuses to make a program a subreaper, so these are conda-forge's. */
const EMULATORS = { "linux-x64": "qemu-execve-x86_64", "linux-arm64": "qemu-execve-aarch64" };
/** Parts of the names of the tests that cannot pass under qemu-user. */
const BEYOND_EMULATION = [
  // It gives the real-time signals other numbers.
  "kill -40",
  "a real-time signal",
  // The job is not emulated, so /proc shows its system calls by the numbers of the host's processor.
  "announces a blocked read",
  "calls that only input can end",
];

/** @param {string} target */
const isEmulated = (target) => target !== `linux-${process.arch}`;

/**
 * Makes a target's keeper the one that an unpacked `dist/keeper` folder offers.
 * @param {string} keepers
 * @param {string} target
 */
function offerKeeper(keepers, target) {
  const [program, offered] = [join(keepers, target, KEEPER), join(keepers, KEEPER)];
  rmSync(offered, { force: true });
  if (!isEmulated(target)) return copyFileSync(program, offered);
  const name = EMULATORS[target] ?? "";
  const qemu = join(condaBin({ folder: name, spec: `${name}>=10`, program: name }), name);
  writeFileSync(offered, `#!/bin/bash\nexec -a ${KEEPER} "${qemu}" -0 ${KEEPER} "${program}" "$@"\n`, { mode: 0o755 });
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { target: { type: "string", multiple: true } },
});
const targets = values.target ?? Object.keys(EMULATORS);
if (process.platform !== "linux" || !targets.every((target) => target in EMULATORS)) {
  console.error(`This suite needs Linux, and its targets are ${Object.keys(EMULATORS).join(" and ")}.`);
  process.exit(2);
}

const cwd = mkdtempSync(join(tmpdir(), "lifesign-targets-"));
try {
  for (const { name, path } of tarballsFor(cwd, targets))
    if (name === "@lifesign/supervisor") extract({ file: path, cwd, sync: true });
  const keepers = join(cwd, "package", "dist", "keeper");
  const files = positionals.length > 0 ? positionals : ["packages/supervisor/test/contract"];
  for (const target of targets) {
    console.log(`The keeper for ${target}:`);
    offerKeeper(keepers, target);
    const pattern = isEmulated(target) ? `^(?!.*(${BEYOND_EMULATION.join("|")})).*native` : "native";
    // Naming a reporter leaves out the one that fails on skips: the tests of the other keepers are skipped here.
    const args = ["run", ...files, "--testNamePattern", pattern, "--reporter", "dot"];
    const env = { ...process.env, TESTED_KEEPERS: keepers };
    const vitest = join(root, "node_modules", ".bin", "vitest");
    if (spawnSync(vitest, args, { cwd: root, env, stdio: "inherit" }).status !== 0) process.exitCode = 1;
  }
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
