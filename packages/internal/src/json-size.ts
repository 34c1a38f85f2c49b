/** JSON.parse takes about 60 bytes for each `[` or `{`, so a few megabytes of them would take gigabytes. */
export const MAX_JSON_VALUES = 500_000;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = [0x22, 0x5c, 0x2c, 0x5b, 0x7b];

type Json = string | Uint8Array;

const codeAt = (json: Json, at: number) => (typeof json === "string" ? json.charCodeAt(at) : json[at]);

/** The position of the quote that closes the string which opens at `start`, or the end if none does. */
function endOfString(json: Json, start: number): number {
  for (let at = start; ; ) {
    at = typeof json === "string" ? json.indexOf('"', at + 1) : json.indexOf(QUOTE, at + 1);
    if (at < 0) return json.length;
    let backslashes = 0;
    while (codeAt(json, at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
}

/** Whether JSON, as text or UTF-8, has more than `MAX_JSON_VALUES` values, by its brackets and commas outside strings. */
export function hasTooManyJsonValues(json: Json): boolean {
  if (json.length <= MAX_JSON_VALUES) return false;
  let values = 0;
  for (let at = 0; at < json.length && values <= MAX_JSON_VALUES; at++) {
    const code = codeAt(json, at);
    if (code === QUOTE) at = endOfString(json, at);
    else if (code === BRACKET || code === BRACE || code === COMMA) values++;
  }
  return values > MAX_JSON_VALUES;
}
