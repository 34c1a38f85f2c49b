import { statSync } from "node:fs";
import { explained } from "./database.js";
import { type ChannelStatus, Outbox } from "./outbox.js";

/** The counts of each channel that an outbox has had notifications for. Any process may ask. */
export function readStatus(path: string): ChannelStatus[] {
  if (!explained(path, () => statSync(path, { throwIfNoEntry: false })?.size)) return [];
  const outbox = new Outbox(path, Date.now);
  try {
    return outbox.status();
  } finally {
    outbox.close();
  }
}
