import type { Client, Session } from "@lifesign/client";
import { rowTitle } from "@lifesign/format";

/** Long enough for a browser to have asked where the file should go. */
const KEPT_MS = 60_000;

/** Saves the exact bytes. A plain link cannot carry the token, so they pass through a blob. */
export async function downloadLog(client: Client, session: Session): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await client.downloadLog(session.id)).blob());
  link.download = `${rowTitle(session)
    .replace(/[^\p{L}\p{N}_-]+/gu, "-")
    .slice(0, 60)}-${session.id}.log`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
