import { sep } from "node:path";

/** A path with `/` between its parts on every system, so that one pattern matches it everywhere. */
export const withSlashes = (path: string) => path.replaceAll(sep, "/");
