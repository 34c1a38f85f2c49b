import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const TELEGRAM_PORT = 18081;
const NEW_CHAT_ID = -1001;

/** A stand-in for the Bot API whose group has a new id. The outbox records that in a table of its own. */
export function startTelegram() {
  const moved = { description: "The group is now a supergroup.", parameters: { migrate_to_chat_id: NEW_CHAT_ID } };
  createServer(async (request, response) => {
    const isNewId = JSON.parse(await text(request)).chat_id === NEW_CHAT_ID;
    response.writeHead(isNewId ? 200 : 400).end(JSON.stringify(isNewId ? { ok: true } : moved));
  }).listen(TELEGRAM_PORT, "127.0.0.1");
}
