import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type Answer, PROTOCOLS } from "./protocols.js";

/** What to do when a prompt holds a cue, such as "cue-tool": answer, never answer, or fail. */
export type Script = Record<string, Answer | "hang" | "fail">;

/** A model server on loopback. It follows the newest cue in the conversation, and otherwise answers in words. */
export async function startMockModel(script: Script) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => "");
    const protocol = PROTOCOLS.find(({ path }) => path.test(request.url ?? ""));
    if (!protocol || !body) return void response.writeHead(404).end("{}");
    const fields = JSON.parse(body);
    const history = JSON.stringify(fields[protocol.history]);
    // Agents ask for titles and summaries on the side, without offering tools.
    const isTurn = fields.tools?.length > 0;
    if (isTurn) requests.push(history);
    const cue = isTurn ? [...history.matchAll(/cue-([a-z]+)/g)].at(-1) : undefined;
    const pending = cue && !protocol.isToolResult.test(history.slice(cue.index));
    const answer = (pending && script[cue[1] ?? ""]) || { text: "The mock has answered." };
    if (answer === "fail") {
      const error = { type: "invalid_request_error", code: 400, message: "The mock refuses." };
      return void response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify({ error }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    if (answer === "hang") return;
    for (const event of protocol.events(answer, randomUUID().slice(0, 8), fields.model)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** The conversation that each turn's request carried, as JSON. */
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
