import * as z from "zod/mini";
import { bodyOf, titleOf } from "../text.js";
import { parseAnswer, post, under } from "../transport/http.js";
import type { Channel } from "./channel.js";

/** A message of 4,096 bytes becomes an attachment, and JSON of twice that is refused. So escapes count too. */
const ROOM = { limit: 4000, size: (text: string) => Buffer.byteLength(JSON.stringify(text)) - 2 };

const errorAnswer = z.object({ code: z.number(), error: z.string() });

export const ntfy: Channel<"ntfy"> = {
  send({ topic, token, url = "https://ntfy.sh" }, notification, { signal }) {
    // Published as JSON, so that no text goes into a header.
    const title = titleOf(notification);
    const json = { topic, title, message: bodyOf(notification, ROOM) || title, priority: notification.urgent ? 4 : 3 };
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const explain = (answer: string) => {
      const said = errorAnswer.safeParse(parseAnswer(answer)).data?.error;
      return { detail: said?.replaceAll(token ?? topic, "…").replaceAll(topic, "…") };
    };
    return post({ url: under(url, ""), json, headers, explain }, signal);
  },
};
