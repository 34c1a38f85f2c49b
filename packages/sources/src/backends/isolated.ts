import { type Unknown, unknown } from "../program.js";
import { type Sighting, type SourceContext, type Target, targetSchema } from "../source.js";

const ISOLATIONS = ["tmux", "screen", "zellij", "docker"];

/** The target for work that another tool runs inside tmux, screen, Zellij or Docker. */
export async function isolatedTarget(backend: string, name: string, context: SourceContext): Promise<Target | Unknown> {
  if (!ISOLATIONS.includes(backend)) return unknown(`it runs through ${backend}, which cannot be asked`);
  return name && !name.includes("\0") ? context.sources.target(backend, name) : unknown(`its ${backend} name is lost`);
}

export const storedTarget = (value: unknown): Target | undefined => targetSchema.safeParse(value).data;

/** Looks up the targets among `places` at once, and passes sightings through. Each new `bound` is a whole target. */
export async function lookAtNested(places: (Target | Sighting)[], context: SourceContext): Promise<Sighting[]> {
  const targets = places.filter((place): place is Target => !("verdict" in place));
  const sightings = await context.sources.look(targets);
  const answers = new Map(targets.map((target, at) => [target, sightings[at] as Sighting]));
  return places.map((place) => {
    if ("verdict" in place) return place;
    const sighting = answers.get(place) as Sighting;
    return { ...sighting, bound: { ...place, bound: sighting.bound ?? place.bound } };
  });
}
