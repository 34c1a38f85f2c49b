import { join } from "node:path";
import { withSlashes } from "@lifesign/internal/slashes";
import { asId } from "../conversation-id.js";
import { fieldsOf } from "../json-lines.js";
import { anyName, findFiles } from "../usage/find-files.js";
import { usageInLines } from "../usage/json-lines-store.js";
import { asName } from "../usage/line-format.js";

/** A transcript is `projects/FOLDER/ID.jsonl`, and those of its subagents are below `projects/FOLDER/ID/subagents`. */
export const claudeUsage = usageInLines({
  files(home, id) {
    const levels = [anyName, (name: string) => name === (id ?? name), (name: string) => name === "subagents"];
    const matches = (name: string) =>
      name.endsWith(".jsonl") && (!id || name === `${id}.jsonl` || name.startsWith("agent-"));
    return findFiles(join(home, "projects"), [...levels, anyName, anyName], matches);
  },
  marks: ['"usage"'],
  notesOn: (path) => ({ conversationId: asId(/([^/]+)(\/subagents\/.*|\.jsonl)$/.exec(withSlashes(path))?.[1]) }),
  callIn(entry, notes) {
    if (entry.type !== "assistant") return undefined;
    const { id, model, usage } = fieldsOf(entry.message);
    const counts = fieldsOf(usage);
    // Later lines follow the shell into other folders.
    notes.cwd ??= asName(entry.cwd);
    // A message has a line for each of its blocks. Anthropic's ids are unique, and those of a gateway may not be.
    const request = entry.requestId ?? entry.requestRef;
    return {
      id: asName(id)?.startsWith("msg_") ? id : `${id ?? entry.uuid ?? entry.timestamp} ${request}`,
      conversationId: entry.sessionId,
      at: entry.timestamp,
      // Fast mode has prices of its own.
      model: counts.speed === "fast" ? `${model}-fast` : model,
      aside: entry.isSidechain,
      input: counts.input_tokens,
      output: counts.output_tokens,
      cacheRead: counts.cache_read_input_tokens,
      cacheWrite: counts.cache_creation_input_tokens,
      cacheWriteHour: fieldsOf(counts.cache_creation).ephemeral_1h_input_tokens,
    };
  },
});
