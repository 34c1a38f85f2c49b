import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SourceError } from "../errors.js";
import type { Environment, Unknown } from "../program.js";
import { hermes } from "./hermes/hermes.js";
import { hiveMind } from "./hive-mind/hive-mind.js";
import { maestro } from "./maestro/maestro.js";
import type { Mirror, MirrorListing } from "./mirror.js";
import { workmux } from "./workmux.js";

export const MIRRORS: readonly Mirror[] = [hermes, maestro, workmux, hiveMind];

/** The tools whose stores can be mirrored. */
export const MIRRORED_TOOLS: readonly string[] = ["hermes", "maestro", "workmux", "hive-mind"];

/** One store of one tool. Each Hermes profile is a store of its own. */
export interface ForeignStore {
  tool: string;
  path: string;
}

/** The answer of an exact check. An id that is in neither list was blank. */
export type Existence = { verdict: "checked"; present: string[]; absent: string[] } | Unknown;

function mirrorOf(tool: string): Mirror {
  const mirror = MIRRORS.find(({ name }) => name === tool);
  if (mirror) return mirror;
  throw new SourceError("NO_SUCH_SOURCE", `Cannot mirror ${tool}. Use one of ${MIRRORED_TOOLS.join(", ")}.`);
}

/** The stores of a tool that exist, and the folder that was searched: `path`, or else the tool's usual one. */
export function findStores(
  tool: string,
  options: { env?: Environment; path?: string } = {},
): { searched: string; stores: ForeignStore[] } {
  const mirror = mirrorOf(tool);
  const searched = resolve(options.path ?? mirror.home(options.env ?? process.env));
  const paths = mirror.stores(searched).filter((path) => existsSync(path));
  return { searched, stores: paths.map((path): ForeignStore => ({ tool, path })) };
}

/** The sessions of a store. What a listing leaves out may still be there: only `checkExistence` proves it gone. */
export async function listStore({ tool, path }: ForeignStore): Promise<MirrorListing> {
  const listing = await mirrorOf(tool).list(path);
  if (listing.verdict !== "listed") return listing;
  const rows = listing.rows.map((row) => ({ ...row, id: row.id.trim() })).filter(({ id }) => id !== "");
  return { ...listing, rows };
}

/** Looks up each id, trimmed, without any cap. A store that is missing, locked or damaged gives `unknown`. */
export async function checkExistence({ tool, path }: ForeignStore, ids: Iterable<string>): Promise<Existence> {
  const wanted = [...new Set(Array.from(ids, (id) => id.trim()))].filter((id) => id !== "");
  const found = await mirrorOf(tool).existingIds(path, wanted);
  if (!(found instanceof Set)) return { verdict: "unknown", detail: found.detail };
  const present = wanted.filter((id) => found.has(id));
  return { verdict: "checked", present, absent: wanted.filter((id) => !found.has(id)) };
}
