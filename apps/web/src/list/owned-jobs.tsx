import type { Session } from "@lifesign/client";
import { toRows } from "@lifesign/format";
import type { Freshness } from "../live/use-polled.js";
import { ROOM } from "./fold.js";
import { Group } from "./group.js";
import { Rows } from "./rows.js";
import { useKeptFocus } from "./use-kept-focus.js";

interface Props {
  ownerId: string;
  /** The owner's jobs are among these, in the order of the daemon's rows. */
  sessions: readonly Session[];
  freshness: Freshness;
}

/** The rows of a session's jobs, for its page. */
export function OwnedJobs({ ownerId, sessions, freshness }: Props) {
  const rows = toRows(
    sessions.filter(({ owner }) => owner === ownerId),
    { sorted: true },
  );
  useKeptFocus();
  if (rows.length === 0) return null;
  return (
    <Group title="Its jobs">
      <Rows name={`owner ${ownerId}`} rows={rows} room={ROOM.project} freshness={freshness} />
    </Group>
  );
}
