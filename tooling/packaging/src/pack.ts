// Runs once, before the suite.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TARGETS } from "@lifesign/native/targets.js";
import { tarballsFor } from "@lifesign/release/tarballs.js";
import { condaBin } from "@lifesign/workspace/conda.js";
import { LEGACY_ADDON, needsLegacySqlite } from "@lifesign/workspace/prepare.js";
import type { TestProject } from "vitest/node";
import { manifestIn, PNPM } from "./checkout.js";
import { run } from "./run.js";

declare module "vitest" {
  export interface ProvidedContext {
    /** A folder that lasts for the run. */
    scratch: string;
    /** By package name. */
    tarballs: Record<string, string>;
    /** Variables for an installer. */
    installing: Record<string, string>;
    /** The program of Node 24, whichever Node runs the suite. */
    node24: string;
    /** A `node_modules` folder with the packages `npm10` and `npm12`. */
    npms: string;
  }
}

/** Offers the checkout's addon of better-sqlite3 12 as a prebuilt binary, so that its script need not compile it. */
async function offerAddon(folder: string): Promise<Record<string, string>> {
  if (!needsLegacySqlite) return {};
  const sqlite = join(LEGACY_ADDON, "..", "..", "..");
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(folder, `better-sqlite3-v${manifestIn(sqlite).version}-${target}.tar.gz`);
  await run("tar", ["-czf", archive, "build/Release/better_sqlite3.node"], { cwd: sqlite });
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

async function installNpms(cwd: string): Promise<string> {
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), "{}");
  await run(PNPM, ["add", "--ignore-scripts", "--prefer-offline", "npm10@npm:npm@10", "npm12@npm:npm@12"], { cwd });
  return join(cwd, "node_modules");
}

export default async function pack({ provide }: TestProject): Promise<() => void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lifesign-packaging-")));
  const tarballs = tarballsFor(join(scratch, "tarballs"), Object.keys(TARGETS));
  provide("scratch", scratch);
  provide("npms", await installNpms(join(scratch, "npms")));
  // npm 12 needs 24.15.
  provide("node24", join(condaBin({ folder: "node-24", spec: "nodejs>=24.15,<25", program: "node" }), "node"));
  provide("tarballs", Object.fromEntries(tarballs.map(({ name, path }) => [name, path])));
  provide("installing", {
    ...(await offerAddon(scratch)),
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    npm_config_prefer_offline: "true",
    TURBO_CACHE_DIR: join(scratch, "turbo"),
  });
  return () => rmSync(scratch, { recursive: true, force: true });
}
