import { tryParseJson } from "@lifesign/internal/parse-json";
import * as z from "zod/mini";
import { bodyOf, characters, titleOf } from "../text.js";
import { joinUrl, post } from "../transport/http.js";
import type { Channel } from "./channel.js";

/** Counted in UTF-16 code units, as the offsets of entities are. */
const MAX_LENGTH = 4096;

const errorAnswer = z.object({
  description: z.string(),
  parameters: z.optional(z.object({ retry_after: z.optional(z.number()), migrate_to_chat_id: z.optional(z.int()) })),
});

export const telegram: Channel<"telegram"> = {
  spacingMs: 1000,
  async send({ token, chatId, url = "https://api.telegram.org" }, notification, { signal, onChatMoved }) {
    const title = `${titleOf(notification)}\n`;
    const text = `${title}${bodyOf(notification, characters(MAX_LENGTH - title.length))}`.trimEnd();
    const message = {
      text,
      // Even without a parse mode, Telegram finds mentions, links and commands in all but preformatted text.
      entities: [{ type: "pre", offset: 0, length: text.length }],
      link_preview_options: { is_disabled: true },
    };
    let movedTo: number | undefined;
    const explain = (answer: string) => {
      const { description, parameters } = errorAnswer.safeParse(tryParseJson(answer)).data ?? {};
      movedTo = parameters?.migrate_to_chat_id;
      const detail = description?.replaceAll(token.slice(token.indexOf(":") + 1), "…");
      return { detail, retryAfterMs: parameters?.retry_after && parameters.retry_after * 1000 };
    };
    const postTo = (chat: number | string) =>
      post({ url: joinUrl(url, `bot${token}/sendMessage`), json: { chat_id: chat, ...message }, explain }, signal);
    const failure = await postTo(chatId);
    if (movedTo === undefined) return failure;
    // A group that becomes a supergroup gets a new id.
    onChatMoved?.({ from: String(chatId), to: movedTo });
    return postTo(movedTo);
  },
};
