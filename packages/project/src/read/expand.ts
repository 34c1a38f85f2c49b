export type Lookup = (name: string) => string | undefined;

/** Linux passes no longer variable to a process. The limit also ends references that double at each line. */
const MAX_LENGTH = 128 * 1024;

const PORT_NAME = String.raw`services\.[\w.-]+\.port`;
const PORT_REFERENCE = new RegExp(String.raw`(?<!\$)\$\{(${PORT_NAME})\}`, "g");
const REFERENCE = new RegExp(String.raw`\$\$\{|\$\{(?:(${PORT_NAME}|[A-Za-z_]\w*)(?:(:?-)([^$\{}]*))?\})?`, "g");

/** The name by which a reference finds a service's port. */
export const portName = (service: string) => `services.${service}.port`;

function unsetProblem(name: string): string {
  return name.includes(".")
    ? `uses \${${name}}, but no service of that name has a port. For one of several instances, add its number, as in \${services.api.1.port}`
    : `uses \${${name}}, which is not set. Set it, or write \${${name}:-default}`;
}

/** Fills in only `${services.NAME.port}`, for a command, whose other references belong to its shell. */
export function expandPorts(text: string, lookup: Lookup, refuse: (problem: string) => Error): string {
  return text.replace(PORT_REFERENCE, (_, name: string) => {
    const port = lookup(name);
    if (port === undefined) throw refuse(unsetProblem(name));
    return port;
  });
}

/**
 * Makes the function that fills in the references in the parts of one value: `${NAME}`, `${NAME-default}` for one that
 * may be unset, and `${NAME:-default}` for one that may also be empty. `$${` is a literal `${`. A bare `$` stays, as in
 * many a password.
 */
export function expander(lookup: Lookup, refuse: (problem: string) => Error): (text: string) => string {
  let length = 0;
  return (text) =>
    text.replace(REFERENCE, (match, name?: string, operator?: string, fallback?: string) => {
      if (match.startsWith("$$")) return match.slice(1);
      if (name === undefined)
        throw refuse(`has a \${ that is not \${NAME} or \${NAME:-default}. For the text itself, write $\${`);
      const value = operator === ":-" ? lookup(name) || fallback : (lookup(name) ?? fallback);
      if (value === undefined) throw refuse(unsetProblem(name));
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
