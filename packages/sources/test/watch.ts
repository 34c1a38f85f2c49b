import { until } from "@lifesign/testkit";

/** Follows one target as an app would: each sighting's `bound` is kept for the next look. */
export async function watch(sources, source, name, options) {
  const target = await sources.target(source, name, options);
  async function look() {
    const [sighting] = await sources.look([JSON.parse(JSON.stringify(target))]);
    target.bound = sighting.bound ?? target.bound;
    return sighting;
  }
  const becomes = (verdict) =>
    until(`${name} to be ${verdict}`, async () => {
      const sighting = await look();
      return sighting.verdict === verdict && sighting;
    });
  return { target, look, becomes };
}
