import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openMonitor } from "@lifesign/monitor";
import { World } from "@lifesign/testkit";
import { onTestFinished } from "vitest";
import { applyPlan, findProjectFile, planDown, planUp, readProject } from "../src/index.js";

/** A project in the folder `shop` of a scratch world. */
export function setUp(files = {}) {
  const world = new World();
  const folder = join(world.folder, "shop");
  const write = (files) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
  };
  write(files);
  const monitor = openMonitor({ home: world.home });
  onTestFinished(() => monitor.close());
  const { env } = world;
  const read = (from = ".") => readProject(findProjectFile(join(folder, from)), { env });
  return {
    ...{ world, folder, monitor, write, read },
    linesOf: (name) => readFileSync(join(folder, name), "utf8").trim().split("\n"),
    async up({ from, services, ...options } = {}) {
      const project = await read(from);
      return applyPlan(monitor, await planUp(monitor, project, { services }), { project, env, ...options });
    },
    down: async ({ from = ".", services } = {}) =>
      applyPlan(monitor, await planDown(monitor, join(folder, from), { services })),
  };
}

export const byService = ({ results }, field) =>
  Object.fromEntries(results.map((result) => [result.service, result[field]]));
