import { createHash } from "node:crypto";
import { join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { readStatus } from "@lifesign/notify";

/** Each stream's exact bytes as a digest, and the gaps. @param {import("@lifesign/logs").Log} log */
async function digestOf(log) {
  const hashes = { stdout: createHash("sha256"), stderr: createHash("sha256") };
  const gaps = [];
  let keptBytes = 0;
  for await (const item of log.read()) {
    if (item.type === "gap") gaps.push({ bytes: item.bytes, cursor: item.cursor });
    else {
      hashes[item.stream].update(item.bytes);
      keptBytes += item.bytes.length;
    }
  }
  return { stdout: hashes.stdout.digest("hex"), stderr: hashes.stderr.digest("hex"), keptBytes, gaps };
}

/** All that this version reads from a state folder, less what is worded anew at each look. @param {string} home */
export async function contentsOf(home) {
  const monitor = openMonitor({ home });
  try {
    const events = await monitor.events({ limit: 10_000 });
    const listed = (await monitor.list({ all: true })).sessions.toSorted((a, b) => (a.id < b.id ? -1 : 1));
    /** @type {Record<string, object>} */
    const logs = {};
    for (const { id, kind, startedAt } of listed) {
      if (kind === "job" && startedAt) logs[id] = await digestOf(await monitor.log(id));
    }
    return {
      sessions: listed.map(({ reason: _, healthReason: __, ...facts }) => facts),
      logs,
      events,
      queues: await monitor.queues(),
      notifications: readStatus(join(home, "notify", "outbox.db")),
    };
  } finally {
    monitor.close();
  }
}
