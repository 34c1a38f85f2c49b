/** JSON.parse takes about 60 bytes for each `[` or `{`, so a few megabytes of them would take gigabytes. */
export const MAX_JSON_VALUES = 500_000;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = [0x22, 0x5c, 0x2c, 0x5b, 0x7b];

/** Whether JSON, as text or UTF-8, has more than `MAX_JSON_VALUES` values, by its brackets and commas outside strings. */
export function hasTooManyJsonValues(json: string | Uint8Array): boolean {
  if (json.length <= MAX_JSON_VALUES) return false;
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length && values <= MAX_JSON_VALUES; at++) {
    const code = typeof json === "string" ? json.charCodeAt(at) : json[at];
    if (code === QUOTE) inString = !inString;
    else if (inString) at += code === BACKSLASH ? 1 : 0;
    else if (code === BRACKET || code === BRACE || code === COMMA) values++;
  }
  return values > MAX_JSON_VALUES;
}
