import { tryParseJson } from "@lifesign/internal/parse-json";
import * as z from "zod/mini";
import { bodyOf, characters, titleOf } from "../text.js";
import { joinUrl, post } from "../transport/http.js";
import type { Channel } from "./channel.js";

/** Counted in UTF-16 code units, as the offsets of entities are. */
const MAX_LENGTH = 4096;

const errorAnswer = z.object({
  description: z.string(),
  parameters: z.optional(z.object({ retry_after: z.optional(z.number()) })),
});

export const telegram: Channel<"telegram"> = {
  spacingMs: 1000,
  send({ token, chatId, url = "https://api.telegram.org" }, notification, { signal }) {
    const title = `${titleOf(notification)}\n`;
    const text = `${title}${bodyOf(notification, characters(MAX_LENGTH - title.length))}`.trimEnd();
    const json = {
      chat_id: chatId,
      text,
      // Even without a parse mode, Telegram finds mentions, links and commands in all but preformatted text.
      entities: [{ type: "pre", offset: 0, length: text.length }],
      link_preview_options: { is_disabled: true },
    };
    const explain = (answer: string) => {
      const { description, parameters } = errorAnswer.safeParse(tryParseJson(answer)).data ?? {};
      const detail = description?.replaceAll(token.slice(token.indexOf(":") + 1), "…");
      return { detail, retryAfterMs: parameters?.retry_after && parameters.retry_after * 1000 };
    };
    return post({ url: joinUrl(url, `bot${token}/sendMessage`), json, explain }, signal);
  },
};
