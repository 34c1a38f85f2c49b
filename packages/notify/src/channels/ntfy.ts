import { tryParseJson } from "@lifesign/internal/parse-json";
import * as z from "zod/mini";
import { bodyOf, titleOf } from "../text.js";
import { joinUrl, post } from "../transport/http.js";
import type { Channel } from "./channel.js";

/** ntfy turns a message of 4,096 bytes into an attachment, and refuses JSON of twice that, so escapes count too. */
const SIZE_LIMIT = { limit: 4000, size: (text: string) => Buffer.byteLength(JSON.stringify(text)) - 2 };

const errorAnswer = z.object({ code: z.number(), error: z.string() });

export const ntfy: Channel<"ntfy"> = {
  send({ topic, token, url = "https://ntfy.sh" }, notification, { signal }) {
    // Published as JSON, so that no text goes into a header.
    const title = titleOf(notification);
    const json = {
      topic,
      title,
      message: bodyOf(notification, SIZE_LIMIT) || title,
      priority: notification.urgent ? 4 : 3,
    };
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const explain = (answer: string) => {
      const said = errorAnswer.safeParse(tryParseJson(answer)).data?.error;
      return { detail: said?.replaceAll(token ?? topic, "…").replaceAll(topic, "…") };
    };
    return post({ url: joinUrl(url, ""), json, headers, explain }, signal);
  },
};
