import * as z from "zod/mini";

// No message here quotes a value, because most of them are secrets.
const matching = (pattern: RegExp, message: string) => z.string(message).check(z.regex(pattern, message));

const URL_MESSAGE = "must be an http or https URL in quotes";
const isWebUrl = (text: string) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
const url = z.string(URL_MESSAGE).check(z.trim(), z.refine(isWebUrl, URL_MESSAGE));

const headers = z.record(
  z.string().check(z.regex(/^[\w!#$%&'*+.^`|~-]+$/)),
  matching(/^[\x20-\x7e]*$/, "must be one line of ASCII text in quotes"),
  "must be a table of HTTP header names and values",
);

const CHAT_MESSAGE = 'must be a number, or a public name such as "@builds"';
const ARGV_MESSAGE = 'must be a list of a program and its arguments, such as ["sh", "-c", "cat >> events"]';

const FIELDS = {
  desktop: {},
  webhook: { url, headers: z.optional(headers) },
  slack: { url },
  telegram: {
    token: matching(/^\d+:[\w-]+$/, 'must be a bot token in quotes, such as "123456:ABC-def"'),
    chatId: z.union([z.int(), matching(/^(-?\d+|@\w+)$/, CHAT_MESSAGE)], CHAT_MESSAGE),
    url: z.optional(url),
  },
  ntfy: {
    topic: matching(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits, - or _, in quotes"),
    token: z.optional(matching(/^[\x21-\x7e]+$/, "must be an access token in quotes")),
    url: z.optional(url),
  },
  command: {
    command: z
      .array(matching(/^[^\0]*$/, "must be text in quotes"), ARGV_MESSAGE)
      .check(z.refine(([program]) => Boolean(program), ARGV_MESSAGE)),
  },
};

export type ChannelType = keyof typeof FIELDS;

/** Where notifications go. `timeoutMs` bounds one attempt, and is 10 seconds by default. */
export type ChannelSettings<Type extends ChannelType = ChannelType> = {
  [Each in Type]: { type: Each; timeoutMs?: number } & (Each extends "desktop"
    ? unknown
    : z.infer<z.ZodMiniObject<(typeof FIELDS)[Each], z.core.$strict>>);
}[Type];

/** A schema for one channel's settings, with the keys that your app adds to every channel. */
export function channelSchema<Extra extends z.core.$ZodShape>(extra: Extra) {
  const options = Object.entries(FIELDS).map(([type, fields]) =>
    z.strictObject({ type: z.literal(type), ...fields, ...extra }),
  );
  const schema: z.ZodMiniType = z.discriminatedUnion("type", options as [(typeof options)[number]], {
    error: ({ code }) =>
      code === "invalid_union" ? `must be one of ${Object.keys(FIELDS).join(", ")}` : "must be a table",
  });
  return schema as z.ZodMiniType<ChannelSettings & z.infer<z.ZodMiniObject<Extra, z.core.$strict>>>;
}
