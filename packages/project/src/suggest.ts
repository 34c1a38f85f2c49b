import { distance } from "fastest-levenshtein";
import { ProjectError } from "./errors.js";

const bare = (word: string) => word.slice(0, 100).toLowerCase().replace(/[-_]/g, "");

/** A sentence that names the known word that was probably meant, or else all of them. */
export function suggest(word: string, known: readonly string[]): string {
  const gap = (other: string) => distance(bare(word), bare(other));
  const [nearest] = known.toSorted((a, b) => gap(a) - gap(b));
  const close = nearest !== undefined && gap(nearest) <= Math.min(2, nearest.length - 1);
  return close ? `Did you mean ${nearest}?` : `Choose from ${known.join(", ")}.`;
}

export function requireKnown(file: string, names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  // Docker Compose names its file with -f, which here means --follow.
  const isFile = /\.toml$|^Procfile|[/\\]/.test(unknown);
  const hint = isFile ? " To name a file, use --file." : known.length > 0 ? ` ${suggest(unknown, known)}` : "";
  throw new ProjectError("UNKNOWN_SERVICE", `${file} has no service "${unknown}".${hint}`);
}
