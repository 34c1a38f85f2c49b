import { basename, dirname, join } from "node:path";
import { asId } from "../conversation-id.js";
import { fieldsOf } from "../json-lines.js";
import { findFiles } from "../usage/find-files.js";
import { usageInLines } from "../usage/json-lines-store.js";
import { asCount, asName } from "../usage/line-format.js";

export const copilotUsage = usageInLines({
  files: (home, id) =>
    findFiles(join(home, "session-state"), [(name) => name === (id ?? name)], (name) => name === "events.jsonl"),
  marks: ['"session.usage_record"', '"session.start"'],
  notesOn: (path) => ({ conversationId: asId(basename(dirname(path))) }),
  callIn({ type, id, timestamp, agentId, data }, notes) {
    if (type === "session.start") notes.cwd = asName(fieldsOf(fieldsOf(data).context).cwd);
    if (type !== "session.usage_record") return undefined;
    const usage = fieldsOf(fieldsOf(data).usage);
    return {
      id,
      at: timestamp,
      model: usage.model,
      aside: agentId || (usage.interactionType ?? "conversation-agent") !== "conversation-agent",
      input: asCount(usage.inputTokens) - asCount(usage.cacheReadTokens) - asCount(usage.cacheWriteTokens),
      output: usage.outputTokens,
      cacheRead: usage.cacheReadTokens,
      cacheWrite: usage.cacheWriteTokens,
    };
  },
});
