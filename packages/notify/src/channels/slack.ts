import { bodyOf, escapeMarkup, titleOf } from "../text.js";
import { post } from "../transport/http.js";
import type { Channel } from "./channel.js";

/** A section takes 3,000 characters, and a longer one costs the whole message. */
const SIZE_LIMIT = { limit: 3000, size: (text: string) => escapeMarkup(text).length };

const section = (text: string) => ({ type: "section", text: { type: "plain_text", text, emoji: false } });

export const slack: Channel<"slack"> = {
  spacingMs: 1000,
  send({ url }, notification, { signal }) {
    const title = escapeMarkup(titleOf(notification));
    const body = escapeMarkup(bodyOf(notification, SIZE_LIMIT));
    const json = {
      // With blocks present, this is only the preview in a push notification.
      text: title,
      blocks: [title, body].filter(Boolean).map(section),
      mrkdwn: false,
      parse: "none",
      unfurl_links: false,
      unfurl_media: false,
    };
    // Slack's errors are single words, such as channel_is_archived.
    return post({ url, json, explain: (answer) => ({ detail: /^[a-z]+(_[a-z]+)+$/.exec(answer)?.[0] }) }, signal);
  },
};
