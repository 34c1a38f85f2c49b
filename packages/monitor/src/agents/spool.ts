import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { StoreError } from "@lifesign/store";
import type { Context } from "../context.js";
import { isSystemError, isUnwritable, MonitorError } from "../errors.js";
import { writePrivately } from "../private-file.js";
import { deliver } from "./deliver.js";
import { type Delivery, deliverySchema } from "./delivery.js";

const FORMAT_VERSION = 1;
const MAX_EVENTS = 10_000;
const DRAIN_WAIT_MS = 250;

const folderOf = ({ home }: Context) => join(home, "spool");

export function spooledNames(context: Context): string[] {
  const folder = folderOf(context);
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".json"))
        .sort()
    : [];
}

/** Keeps an event for the next reader, when the store cannot take it now. */
export function spool(context: Context, delivery: Delivery): void {
  const folder = folderOf(context);
  if (spooledNames(context).length >= MAX_EVENTS) {
    throw new MonitorError("SPOOL_FULL", `${MAX_EVENTS} events already wait in ${folder}, so this one was dropped.`);
  }
  const name = `${String(Math.floor(delivery.event.at)).padStart(15, "0")}-${process.pid}-${process.hrtime.bigint()}`;
  writePrivately(join(folder, `${name}.json`), JSON.stringify({ version: FORMAT_VERSION, ...delivery }));
}

/** Undefined if another reader has taken it. A file that is of no use is set aside, where `doctor` counts it. */
function readSpooled(path: string): Delivery | undefined {
  try {
    const data = JSON.parse(readFileSync(path, "utf8"));
    if (data?.version > FORMAT_VERSION) return undefined;
    const parsed = deliverySchema.safeParse(data);
    if (parsed.success) return parsed.data;
  } catch (error) {
    if (isSystemError(error) && error.code === "ENOENT") return undefined;
    if (!(error instanceof SyntaxError)) throw error;
  }
  renameSync(path, `${path}.rejected`);
  return undefined;
}

/** A warning, if any event has been set aside. */
export function describeRejected(context: Context): string | undefined {
  const folder = folderOf(context);
  const { length } = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".rejected")) : [];
  if (length === 0) return undefined;
  return `Events that could not be used: ${length}. They are kept as ${join(folder, "*.rejected")} until you delete them.`;
}

/** Files the spooled events, oldest first and no more than `most`. Gives a warning if some must go on waiting. */
export function drainSpool(context: Context, most = MAX_EVENTS): string | undefined {
  if (!statSync(folderOf(context), { throwIfNoEntry: false })) return undefined;
  const paths = spooledNames(context)
    .slice(0, most)
    .map((name) => join(folderOf(context), name));
  if (paths.length === 0) return undefined;
  const file = (path: string) => {
    const delivery = readSpooled(path);
    try {
      if (delivery) context.store.transaction(() => deliver(context, delivery));
    } catch (error) {
      if (!(error instanceof StoreError && error.code.startsWith("INVALID_"))) throw error;
      renameSync(path, `${path}.rejected`);
    }
    return delivery !== undefined;
  };
  try {
    // Deleted only after the commit. A crash in between files them again, which changes nothing.
    const filed = context.store.transaction(() => paths.filter(file), { busyTimeoutMs: DRAIN_WAIT_MS });
    for (const path of filed) rmSync(path, { force: true });
    return undefined;
  } catch (error) {
    if (!isUnwritable(error) && !isSystemError(error)) throw error;
    return `Agents' activity may be out of date: ${paths.length} of their events could not be stored yet. ${error.message}`;
  }
}
