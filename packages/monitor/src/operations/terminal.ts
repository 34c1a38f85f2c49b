import type { TerminalSize } from "@lifesign/supervisor";
import type { AttachEnd, AttachOptions, Screen } from "@lifesign/terminal";
import { assessOne } from "../core/assess.js";
import type { FollowScreen } from "../core/backend.js";
import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { waitForEnd } from "../core/wait.js";

type TerminalParts = ResolveParts & Parts<"until" | "requireWritable">;

export interface AttachReport {
  end: AttachEnd;
  /** The session as it is afterwards. If `end` is `closed` and it has not ended, its keeper was killed. */
  session: Session;
}

/** A keeper records its job's result before it closes the terminal, and exits a moment later. */
const END_FOLLOWS_MS = 2000;

export const notOurs = (id: string, lacks: string) =>
  new MonitorError("NOT_APPLICABLE", `Session ${id} is not a job on this machine, so lifesign has no ${lacks} for it.`);

export async function screen(parts: ResolveParts, ref: string): Promise<Screen & { id: string }> {
  const { record, backend } = await assessRef(parts, ref, "read");
  if (!backend.terminal) throw notOurs(record.id, "screen");
  return { id: record.id, ...(await backend.terminal.screen(record)) };
}

export async function resize(parts: TerminalParts, ref: string, size: TerminalSize): Promise<{ id: string }> {
  parts.requireWritable("resize a terminal");
  const { record, backend } = await assessRef(parts, ref);
  if (!backend.terminal?.resize) throw notOurs(record.id, "terminal");
  await backend.terminal.resize(record, size);
  return { id: record.id };
}

export async function followScreen(parts: ResolveParts & Parts<"until">, ref: string): Promise<FollowScreen> {
  const { record, backend } = await assessRef(parts, ref, "read");
  if (!backend.terminal?.follow) throw notOurs(record.id, "terminal");
  const follow = await backend.terminal.follow(record);
  return ({ signal } = {}) => follow({ signal: parts.until(signal) });
}

export async function attach(parts: TerminalParts, ref: string, options: AttachOptions): Promise<AttachReport> {
  if (!options.readOnly) parts.requireWritable("type into a job");
  const { record, backend } = await assessRef(parts, ref, options.readOnly ? "read" : "change");
  if (!backend.terminal) throw notOurs(record.id, "terminal");
  const end = await backend.terminal.attach(record, { ...options, signal: parts.until(options.signal) });
  const deadline = performance.now() + (end === "closed" ? END_FOLLOWS_MS : 0);
  return { end, session: toSession(await waitForEnd(parts, await assessOne(parts, record.id), { deadline })) };
}
