import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { nativeProgram } from "@lifesign/internal/native-program";
import { supervisorError } from "../errors.js";
import { KEEPER_TITLE } from "../files/names.js";
import { platform } from "../platform/current.js";

export interface KeeperOptions {
  /** Forces one keeper. The default is LIFESIGN_KEEPER, or else the native one wherever it runs. */
  keeper?: "native" | "portable";
  /** Where this package's `dist/keeper` folder is, for an app that bundles it. LIFESIGN_KEEPER_DIR sets it too. */
  keeperDirectory?: string;
}

export interface KeeperProgram {
  kind: "native" | "portable";
  program: string;
  args: string[];
}

function ownKeeperDirectory(): string {
  // An app's bundler may have left nothing of `import.meta`.
  if (import.meta.url?.startsWith("file:")) return join(dirname(fileURLToPath(import.meta.url)), "keeper");
  throw supervisorError("KEEPER_UNAVAILABLE", "the keepers cannot be found from a bundle", {
    advice: "Set keeperDirectory.",
  });
}

/** Absolute, because a keeper is started in the root folder. */
const keeperDirectoryOf = (options: KeeperOptions) =>
  resolve(options.keeperDirectory ?? (process.env.LIFESIGN_KEEPER_DIR || ownKeeperDirectory()));

/** What to do about a keeper that does not run, as the end of a sentence. */
export function repairHint({ kind, program, args }: KeeperProgram): string {
  if (kind === "portable")
    return existsSync(args[0] ?? "")
      ? ""
      : " (it is missing: restart after an upgrade, or in a bundle set keeperDirectory)";
  return existsSync(program)
    ? ""
    : " (none was built for this system: `npm run setup` in a checkout builds one with `cc`)";
}

export function nativeKeeperPath(options: KeeperOptions): string {
  return nativeProgram(keeperDirectoryOf(options), KEEPER_TITLE);
}

/** The keepers to try, best first. */
export function keeperPrograms(options: KeeperOptions): KeeperProgram[] {
  const forced = options.keeper ?? (process.env.LIFESIGN_KEEPER || undefined);
  const directory = keeperDirectoryOf(options);
  const native: KeeperProgram = { kind: "native", program: nativeProgram(directory, KEEPER_TITLE), args: [] };
  const portable: KeeperProgram = {
    kind: "portable",
    program: process.execPath,
    args: [join(directory, "portable.cjs")],
  };
  if (forced === "native") return [native];
  if (forced === "portable" && !platform.keepers.includes(forced))
    throw supervisorError("KEEPER_UNAVAILABLE", "the portable keeper does not run on Windows", {
      advice: "Use the native one.",
    });
  if (forced === "portable") return [portable];
  if (forced) throw supervisorError("INVALID_OPTION", `the keeper must be "native" or "portable", not "${forced}"`);
  return platform.keepers.map((kind) => (kind === "native" ? native : portable));
}
