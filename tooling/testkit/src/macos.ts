import { copyFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestContext } from "vitest";
import { buildProgram } from "./build-program.js";
import { needs } from "./requirements.js";
import { scratchFolder } from "./scratch.js";

const PRELOAD = fileURLToPath(new URL("../macos/preload.cjs", import.meta.url));
const PORTABLE_KEEPER = fileURLToPath(
  new URL("../../../packages/supervisor/dist/keeper/portable.cjs", import.meta.url),
);

/** The options for a probe that asks as on macOS. On Linux it runs the macOS program, built with the stand-in. */
export function macosProbeOptions(context: Pick<TestContext, "skip">) {
  if (process.platform === "darwin") return {};
  needs(context, "linux", "cc");
  const program = buildProgram("probe", "lifesign-probe", "--variant", "darwin-on-linux");
  return { platform: "darwin" as const, programDirectory: dirname(program) };
}

/** The variables with which the command, and both keepers, run as on macOS. On a Mac there are none. */
export function macosEnvironment(context: Pick<TestContext, "skip">): Record<string, string> {
  const { programDirectory } = macosProbeOptions(context);
  if (programDirectory === undefined) return {};
  const keepers = scratchFolder();
  const native = buildProgram("supervisor", "lifesign-keeper", "--variant", "darwin-on-linux");
  copyFileSync(native, join(keepers, "lifesign-keeper"));
  // A keeper does not get NODE_OPTIONS.
  const lines = [
    `process.env.LIFESIGN_PROBE_DIR = ${JSON.stringify(programDirectory)};`,
    ...[PRELOAD, PORTABLE_KEEPER].map((path) => `require(${JSON.stringify(path)});`),
  ];
  writeFileSync(join(keepers, "portable.cjs"), lines.join("\n"));
  return {
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    LIFESIGN_PROBE_DIR: programDirectory,
    LIFESIGN_KEEPER_DIR: keepers,
  };
}
