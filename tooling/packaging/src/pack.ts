// Runs once, before the suite.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { manifestIn, PACKAGES, PNPM, ROOT } from "./checkout.js";
import { run } from "./run.js";

declare module "vitest" {
  export interface ProvidedContext {
    /** A folder that lasts for the run. */
    scratch: string;
    /** By package name. */
    tarballs: Record<string, string>;
    /** Variables for an installer. */
    installing: Record<string, string>;
  }
}

/** Offers the checkout's SQLite addon as a prebuilt binary, so that install scripts run without compiling it again. */
async function offerAddon(folder: string): Promise<Record<string, string>> {
  const sqlite = join(ROOT, "apps", "cli", "node_modules", "better-sqlite3");
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(folder, `better-sqlite3-v${manifestIn(sqlite).version}-${target}.tar.gz`);
  await run("tar", ["-czf", archive, "build/Release/better_sqlite3.node"], { cwd: sqlite });
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

export default async function pack({ provide }: TestProject): Promise<() => void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lifesign-packaging-")));
  const folder = join(scratch, "tarballs");
  mkdirSync(folder);
  await run(PNPM, ["--recursive", "pack", "--pack-destination", folder], { cwd: ROOT });
  const fileOf = (name: string, version: string) => `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
  provide("scratch", scratch);
  provide(
    "tarballs",
    Object.fromEntries(PACKAGES.map(({ name, version }) => [name, join(folder, fileOf(name, version))])),
  );
  provide("installing", {
    ...(await offerAddon(scratch)),
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    TURBO_CACHE_DIR: join(scratch, "turbo"),
  });
  return () => rmSync(scratch, { recursive: true, force: true });
}
