import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, until } from "@lifesign/testkit";
import { PNPM } from "./checkout.js";
import { run, toolEnvironment } from "./run.js";

/** The last line that runs on Node 20. It is large, so only this test installs it. */
const VERDACCIO = "verdaccio@6.8.0";

export interface Registry {
  /** Variables that point npm and pnpm at it, and away from the user's credentials and caches. */
  env: Record<string, string>;
  close(): Promise<unknown>;
}

/** A private registry on loopback. It gets other people's packages from the user's registry, and never asks there for ours. */
export async function startRegistry(folder: string): Promise<Registry> {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await run(PNPM, ["add", "--ignore-scripts", "--prefer-offline", VERDACCIO], { cwd: folder });
  const upstream = (await run("npm", ["config", "get", "registry"], { cwd: folder })).trim();
  const address = `127.0.0.1:${await freePort()}`;
  const own = { access: "$all", publish: "$all" };
  const config = {
    storage: join(folder, "storage"),
    listen: address,
    web: { enable: false },
    uplinks: { upstream: { url: upstream, maxage: "1h" } },
    packages: { lifesign: own, "@lifesign/*": own, "**": { access: "$all", proxy: "upstream" } },
    log: { type: "stdout", level: "error" },
  };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(config));
  const program = join(folder, "node_modules", "verdaccio", "bin", "verdaccio");
  const how = { cwd: folder, env: toolEnvironment(), stdio: "ignore" } as const;
  const server = spawn(process.execPath, [program, "--config", join(folder, "config.yaml")], how);
  const ended = once(server, "exit");
  const close = () => Promise.all([server.kill("SIGKILL"), ended]);

  const url = `http://${address}/`;
  writeFileSync(join(folder, "npmrc"), `registry=${url}\n@lifesign:registry=${url}\n//${address}/:_authToken=none\n`);
  const env = {
    npm_config_registry: url,
    npm_config_userconfig: join(folder, "npmrc"),
    npm_config_cache: join(folder, "npm-cache"),
    XDG_CACHE_HOME: join(folder, "cache"),
  };
  try {
    await until(
      "the registry",
      () =>
        fetch(`${url}-/ping`).then(
          ({ ok }) => ok,
          () => false,
        ),
      120_000,
    );
    // Nothing may be published anywhere else, whatever this machine's settings say.
    for (const tool of ["npm", PNPM])
      for (const key of ["registry", "@lifesign:registry"]) {
        const found = (await run(tool, ["config", "get", key], { cwd: folder, env })).trim();
        if (found !== url) throw new Error(`${tool} has ${found} as its ${key}, not ${url}.`);
      }
  } catch (error) {
    await close();
    throw error;
  }
  return { env, close };
}
