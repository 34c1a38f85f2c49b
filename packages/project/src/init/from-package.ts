import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText } from "@lifesign/monitor/settings";
import * as z from "zod/mini";
import { invalidAt } from "../errors.js";
import { type Draft, type DraftService, freeName } from "./draft.js";

const manifestSchema = z.object({
  scripts: z.optional(z.record(z.string(), z.unknown())),
  packageManager: z.optional(z.string()),
});

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
/** Programs that only run other scripts side by side, which lifesign then does itself. */
const SCRIPT_RUNNER = /^(concurrently|npm-run-all|run-p)\s/;

function readManifest(file: string): z.infer<typeof manifestSchema> {
  try {
    const { data } = manifestSchema.safeParse(JSON.parse(readText(file)));
    if (data) return data;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw invalidAt(file, undefined, "it is not a valid package.json");
}

/** The scripts that usually keep running, by the name of their service. */
function serviceScripts(scripts: Record<string, unknown>): [service: string, script: string][] {
  const main = ["dev", "start:dev", "start", "serve"].find((name) => name in scripts);
  const parts = Object.keys(scripts).filter((name) => /^dev:[\w.:-]+$/.test(name));
  if (parts.length > 0 && (main === undefined || SCRIPT_RUNNER.test(String(scripts[main]))))
    return parts.map((script) => [script.slice("dev:".length), script]);
  const found: [string, string][] = main === undefined ? [] : [["web", main]];
  return "worker" in scripts ? [...found, ["worker", "worker"]] : found;
}

export function draftFromPackage(file: string): Draft {
  const { scripts = {}, packageManager = "" } = readManifest(file);
  const locked = Object.entries(LOCK_FILES).find(([name]) => existsSync(join(dirname(file), name)))?.[1];
  const manager = /^(npm|pnpm|yarn|bun)@/.exec(packageManager)?.[1] ?? locked ?? "npm";
  const services: DraftService[] = [];
  for (const [name, script] of serviceScripts(scripts))
    services.push({ name: freeName(name, services), settings: { command: `${manager} run ${script}` } });
  return { services, omitted: [] };
}
