import { assess, assessOne } from "../core/assess.js";
import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { updateSession } from "../core/update-session.js";
import { refuseHeldName } from "./names.js";

const NAME = /^(?!\s)\P{Cc}{1,256}(?<!\s)$/u;

/** Gives an agent or a tracked session a name, which no other live session may have. */
export async function rename(
  parts: ResolveParts & Parts<"requireWritable">,
  ref: string,
  name: string,
): Promise<Session> {
  parts.requireWritable("rename a session");
  if (typeof name !== "string" || !NAME.test(name))
    throw new MonitorError(
      "INVALID_OPTION",
      "A name must be one line of 1 to 256 characters, with no space at either end.",
    );
  const { record, backend, evidence } = await assessRef(parts, ref);
  const { id } = record;
  if (backend.isMirror?.(record))
    throw new MonitorError("NOT_APPLICABLE", `Session ${id} is only mirrored, read-only.`);
  if (!evidence.binding && backend.refusal(record, "restart") === undefined)
    throw new MonitorError("NOT_APPLICABLE", `Job ${id} keeps the name that it was started with, as its restarts do.`);
  if (name !== record.name) {
    const { store } = parts;
    // A holder of the name that has ended unnoticed gives it up here.
    await assess(parts, store.sessions.list({ live: true, name }), { mustSave: true });
    store.transaction(() => {
      refuseHeldName(parts, name);
      updateSession(parts, id, () => ({ name }), { event: { type: "renamed", data: { name } } });
    });
  }
  return toSession(await assessOne(parts, id));
}
