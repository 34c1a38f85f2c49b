import { statSync } from "node:fs";
import { withOutboxErrors } from "./database.js";
import { type ChannelStatus, Outbox } from "./outbox.js";

/** The counts of each channel that an outbox has had notifications for. Any process may ask. */
export function readStatus(path: string): ChannelStatus[] {
  if (!withOutboxErrors(path, () => statSync(path, { throwIfNoEntry: false })?.size)) return [];
  const outbox = new Outbox(path, Date.now);
  try {
    return outbox.status();
  } finally {
    outbox.close();
  }
}
