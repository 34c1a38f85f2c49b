// Paths as text, of any system: a browser has no module for them, and may run on another system than the daemon.

/** `/srv`, `C:\src` or `\\server\share`. */
export const isAbsolutePath = (text: string) => /^(\/|[a-z]:[/\\]|\\\\)/i.test(text);

export const lastPart = (path: string) => path.split(/[/\\]/).findLast(Boolean) ?? path;
