import { basename, join } from "node:path";
import { withSlashes } from "@lifesign/internal/slashes";
import { asId } from "../conversation-id.js";
import { fieldsOf, readHeadOrTail } from "../json-lines.js";
import { anyName, findFiles } from "../usage/find-files.js";
import { usageInLines } from "../usage/json-lines-store.js";
import { asCount } from "../usage/line-format.js";

/** A transcript is `tmp/PROJECT/chats/session-….jsonl`, and those of its subagents are in `tmp/PROJECT/chats/ID`. */
export const geminiUsage = usageInLines({
  async files(home, id) {
    const levels = [anyName, (name: string) => name === "chats", (name: string) => name === (id ?? name)];
    const paths = await findFiles(join(home, "tmp"), levels, (name) => name.endsWith(".jsonl"));
    return paths.filter(
      (path) => !id || withSlashes(path).includes(`/${id}/`) || basename(path).includes(id.slice(0, 8)),
    );
  },
  marks: ['"tokens"', '"projectHash"'],
  notesOn(path) {
    const [, project = "", parent] = /^(.*)\/chats\/(?:([^/]+)\/)?[^/]+$/.exec(withSlashes(path)) ?? [];
    const cwd = readHeadOrTail(join(project, ".project_root"), "head", 4096)?.text.trim();
    return { cwd, conversationId: asId(parent), aside: parent !== undefined };
  },
  callIn({ id, sessionId, timestamp, model, tokens }, notes) {
    notes.conversationId ??= asId(sessionId);
    const { input, cached, output, thoughts, tool } = fieldsOf(tokens);
    return {
      id,
      at: timestamp,
      model,
      input: asCount(input) - asCount(cached) + asCount(tool),
      output: asCount(output) + asCount(thoughts),
      cacheRead: cached,
    };
  },
});
