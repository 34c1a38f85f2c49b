export type Lookup = (name: string) => string | undefined;

/** Linux passes no longer variable to a process. The limit also ends references that double at each line. */
const MAX_LENGTH = 128 * 1024;

/**
 * Makes the function that fills in `${NAME}` and `${NAME:-default}` in the parts of one value. `$${` is a literal `${`.
 * A bare `$` stays, as in many a password.
 */
export function expander(lookup: Lookup, refuse: (problem: string) => Error): (text: string) => string {
  let length = 0;
  return (text) =>
    text.replace(/\$\$\{|\$\{(?:([A-Za-z_]\w*)(?::-([^${}]*))?\})?/g, (match, name?: string, fallback?: string) => {
      if (match.startsWith("$$")) return match.slice(1);
      if (name === undefined)
        throw refuse(`has a \${ that is not \${NAME} or \${NAME:-default}. For the text itself, write $\${`);
      const value = fallback === undefined ? lookup(name) : lookup(name) || fallback;
      if (value === undefined)
        throw refuse(`uses \${${name}}, which is not set. Set it, or write \${${name}:-default}`);
      length += value.length;
      if (length > MAX_LENGTH) throw refuse("is larger than 128 kB");
      return value;
    });
}

/** Why text cannot reach a process as it was meant, if it cannot. */
export function flawIn(text: string): string | undefined {
  if (text.includes("\0")) return "holds a NUL character. Save the file as UTF-8";
  return text.includes("\ufffd") ? "holds bytes that are not UTF-8. Save the file as UTF-8" : undefined;
}
