import { storeError } from "../errors.js";
import type { Identity, Json, SessionRecord } from "../types.js";

const KB = 1024;
const MB = 1024 * KB;
const TEXT_BYTES = 4 * KB;
const PATH_BYTES = 32 * KB;
const REASON_BYTES = 256 * KB;
const JSON_BYTES = MB;
const JSON_DEPTH = 64;
const COMMAND_BYTES = 4 * MB;
const COMMAND_ARGUMENTS = 1_000_000;

function refuse(field: string, problem: string): never {
  throw storeError("INVALID_RECORD", `cannot store the ${field}: ${problem}`);
}

function limitAmount(field: string, amount: number, limit: number, unit = "bytes"): void {
  if (amount > limit) refuse(field, `it has ${amount} ${unit}, and the limit is ${limit}. Shorten it`);
}

export function limitText(field: string, value: string | null | undefined, limit = TEXT_BYTES): void {
  limitAmount(field, Buffer.byteLength(value ?? ""), limit);
}

export function limitIdentity(field: string, identity: Identity | null | undefined): void {
  for (const part of ["host", "boot", "pidNamespace", "start"] as const)
    limitText(`${field}.${part}`, identity?.[part]);
}

/** Refuses what JSON would silently turn into something else. An undefined property counts as absent. */
function refuseNonJson(field: string, value: unknown, depth: number): void {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return;
  if (depth >= JSON_DEPTH) refuse(field, `it is circular, or nested more than ${JSON_DEPTH} deep`);
  const type = Object.prototype.toString.call(value).slice(8, -1);
  if (type !== "Array" && type !== "Object") refuse(field, `JSON cannot hold ${type === "Number" ? value : type}`);
  const parts = Array.isArray(value) ? value : Object.values(value as object).filter((part) => part !== undefined);
  for (const part of parts) refuseNonJson(field, part, depth + 1);
}

export function limitJson(field: string, value: Json): void {
  refuseNonJson(field, value, 0);
  limitText(field, JSON.stringify(value), JSON_BYTES);
}

export function limitSession(session: SessionRecord): void {
  for (const field of ["id", "name", "alias", "key", "owner", "state"] as const) limitText(field, session[field]);
  for (const field of ["cwd", "project"] as const) limitText(field, session[field], PATH_BYTES);
  const command = session.command ?? [];
  const commandBytes = command.reduce((sum, argument) => sum + Buffer.byteLength(argument), 0);
  limitAmount("command", command.length, COMMAND_ARGUMENTS, "arguments");
  limitAmount("command", commandBytes, COMMAND_BYTES);
  limitIdentity("process", session.process);
  limitIdentity("keeper", session.keeper);
  limitIdentity("stopRequest.by", session.stopRequest?.by);
  limitText("ending.signal", session.ending?.signal);
  limitText("ending.reason", session.ending?.reason, REASON_BYTES);
  limitJson("details", session.details);
}
