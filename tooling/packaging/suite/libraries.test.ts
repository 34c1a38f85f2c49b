import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { needs, World } from "@lifesign/testkit";
import { needsLegacySqlite } from "@lifesign/workspace/prepare.js";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { LIBRARIES, manifestIn, PNPM, ROOT } from "../src/checkout.js";
import { besideNomad } from "../src/nomad.js";
import { run } from "../src/run.js";

const workspace = join(inject("scratch"), "libraries");
const SQLITE_VERSION = needsLegacySqlite
  ? manifestIn(join(ROOT, "packages/sqlite-legacy")).dependencies["better-sqlite3"]
  : manifestIn(join(ROOT, "packages/sqlite")).optionalDependencies["better-sqlite3"];
const appOf = (name) => join(workspace, name.replace("@lifesign/", ""));
const blocks = (path, language) =>
  [...readFileSync(path, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    ([, body]) => body,
  );
/** Each `js` block of a README, with the `text` block that says what it prints. */
const examplesOf = ({ folder }) =>
  blocks(join(folder, "README.md"), "js").map((source, index) => ({
    number: index + 1,
    source,
    promised: blocks(join(folder, "README.md"), "text")[index],
  }));
const entriesOf = ({ name, exports }) =>
  Object.keys(exports).flatMap((path) => (path.endsWith(".json") ? [] : name + path.slice(1)));

/** As in Electron before version 35. */
const NO_REQUIRE_OF_ESM = "--no-experimental-require-module";

const asCommonJs = (source) =>
  `(async () => {${source
    .replace(/^import (\{[^}]*\}) from (".*");/gm, "const $1 = require($2);")
    .replaceAll("import.meta.resolve", "require.resolve")}})();`;

function writeApp(name, dependencies) {
  mkdirSync(appOf(name), { recursive: true });
  writeFileSync(join(appOf(name), "package.json"), JSON.stringify({ private: true, dependencies }));
}

async function node(world, app, file, source, { env = {}, prefix = [] } = {}) {
  writeFileSync(join(appOf(app), file), source);
  const flags = file.endsWith(".cjs") ? [NO_REQUIRE_OF_ESM] : [];
  const how = { cwd: world.folder, env: { ...world.env, ...env } };
  const [program, ...args] = [...prefix, process.execPath, ...flags, join(appOf(app), file)];
  return (await promisify(execFile)(program, args, how)).stdout;
}

// One app for each library. Nothing is hoisted, so a package can load only what it declares.
beforeAll(async () => {
  for (const library of LIBRARIES) {
    const named = [
      ...examplesOf(library)
        .map(({ source }) => source)
        .join("")
        .matchAll(/(?:from |resolve\()"((?:@[^/"]+\/)?[^/"]+)/g),
    ].map(([, name]) => name);
    const versionOf = (name) => (name.startsWith("@lifesign/") ? "*" : library.devDependencies[name]);
    const needed = [library.name, ...named.filter((name) => !isBuiltin(name))];
    writeApp(library.name, Object.fromEntries(needed.map((name) => [name, versionOf(name)])));
  }
  writeApp("bundled", {
    "@lifesign/supervisor": "*",
    "@lifesign/monitor": "*",
    "better-sqlite3": SQLITE_VERSION,
    esbuild: "^0.27",
  });
  const settings = {
    packages: ["*"],
    hoist: false,
    storeDir: join(inject("scratch"), "store"),
    onlyBuiltDependencies: needsLegacySqlite ? [`better-sqlite3@${SQLITE_VERSION}`] : [],
    overrides: Object.fromEntries(Object.entries(inject("tarballs")).map(([name, path]) => [name, `file:${path}`])),
  };
  writeFileSync(join(workspace, "pnpm-workspace.yaml"), JSON.stringify(settings));
  await run(PNPM, ["install", "--prefer-offline", "--no-frozen-lockfile"], {
    cwd: workspace,
    env: inject("installing"),
  });
});

/** What an example needs besides its packages. */
const SURROUNDINGS = {
  "@lifesign/client": async (world) => {
    const start = `import { ensureDaemon } from "@lifesign/control";
      await ensureDaemon({ daemonPackage: import.meta.resolve("@lifesign/daemon/package.json") });`;
    await node(world, "control", "start.mjs", start);
    const { port, token } = JSON.parse(readFileSync(join(world.home, "daemon", "discovery.json"), "utf8"));
    return { env: { API_URL: `http://127.0.0.1:${port}`, API_TOKEN: token } };
  },
  "@lifesign/nomad": (world, context) => {
    needs(context, "namespaces", "nomad", "ip", "setpriv");
    return { prefix: besideNomad(world.folder) };
  },
};

describe.for(LIBRARIES.map((library) => [library.name, library]))("%s, installed alone,", ([name, library]) => {
  const runs = examplesOf(library).flatMap((example) => ["import", "require"].map((way) => ({ ...example, way })));
  test.for(runs)("runs example $number of its README by $way", async ({ source, promised, way }, context) => {
    const world = new World();
    const [file, text] = way === "import" ? ["example.mjs", source] : ["example.cjs", asCommonJs(source)];
    const printed = await node(world, name, file, text, await SURROUNDINGS[name]?.(world, context));
    expect(printed).toBe(promised);
  });

  test("gives the same exports by import and by require, and one copy of each", async () => {
    const source = (load) => `(async () => {
      const modules = await Promise.all(${JSON.stringify(entriesOf(library))}.map((entry) => ${load}(entry)));
      const all = Object.assign({}, ...modules);
      const copies = modules.flatMap((module) => Object.keys(module).filter((key) => module[key] !== all[key]));
      console.log(JSON.stringify({ names: modules.map((module) => Object.keys(module).sort()), copies }));
    })();`;
    const imported = JSON.parse(await node(new World(), name, "exports.mjs", source("import")));
    expect(imported.names.flat()).not.toEqual([]);
    expect(imported.copies).toEqual([]);
    expect(JSON.parse(await node(new World(), name, "exports.cjs", source("require")))).toEqual(imported);
  });
});

test("under strict TypeScript, every library's types and every example of its README compile, with only what it declares", async () => {
  const files = LIBRARIES.flatMap((library) =>
    ["types.mts", "types.cts"].map((file) => {
      const lines = entriesOf(library).map((entry, index) => `export * as entry${index} from "${entry}";`);
      writeFileSync(join(appOf(library.name), file), lines.join("\n"));
      return join(appOf(library.name), file);
    }),
  );
  for (const library of LIBRARIES) {
    expect(examplesOf(library), library.name).not.toEqual([]);
    for (const { number, source } of examplesOf(library)) {
      files.push(join(appOf(library.name), `example-${number}.mts`));
      writeFileSync(files.at(-1), source);
    }
  }
  const flags = ["--noEmit", "--strict", "--module", "node16", "--target", "es2023", "--types", "node"];
  expect(await run(join(ROOT, "node_modules/.bin/tsc"), [...flags, ...files], { cwd: ROOT })).toBe("");
});

test("a required monitor loads its sources on demand, and runs their programs through execa", async () => {
  const source = `const monitor = require("@lifesign/monitor").openMonitor();
    monitor.track({ source: "tmux", target: "none" }).then(({ state, reason }) => console.log(state, reason)).finally(() => {
      console.log(Object.keys(require.cache).some((path) => path.endsWith("sources/dist/index.cjs")));
      monitor.close();
    });`;
  const world = new World();
  writeFileSync(join(world.folder, "tmux"), "#!/bin/sh\necho 'the stand-in ran' >&2; exit 1", { mode: 0o755 });
  const printed = await node(world, "monitor", "sources.cjs", source, { env: { PATH: world.folder } });
  expect(printed).toMatch(/^unknown .*the stand-in ran.*\ntrue\n$/);
});

describe("in an app's bundle", () => {
  const [build, app] = blocks(join(ROOT, "docs/install.md"), "js");

  /** Bundles as the docs say, and runs the result where no package of lifesign's can be found. */
  async function bundled(source, env = {}) {
    const world = new World();
    writeFileSync(join(appOf("bundled"), "app.js"), source);
    writeFileSync(join(appOf("bundled"), "build.mjs"), build);
    await run(process.execPath, ["build.mjs"], { cwd: appOf("bundled") });
    const out = join(world.folder, "my app #1");
    renameSync(join(appOf("bundled"), "out"), out);
    mkdirSync(join(out, "node_modules"));
    symlinkSync(join(appOf("bundled"), "node_modules/better-sqlite3"), join(out, "node_modules/better-sqlite3"));
    const how = { cwd: out, env: { ...world.env, ...env } };
    return (await promisify(execFile)(process.execPath, [NO_REQUIRE_OF_ESM, "app.cjs"], how)).stdout;
  }

  test("the supervisor finds its keepers as the docs say", async () => {
    expect(await bundled(app)).toBe("native\n");
    expect(await bundled(app, { LIFESIGN_KEEPER: "portable" })).toBe("portable\n");
  });

  test.for([
    'const { openMonitor } = require("@lifesign/monitor");',
    'import { openMonitor } from "@lifesign/monitor";',
  ])("the monitor runs a job with LIFESIGN_KEEPER_DIR, and without it says what to set: %s", async (head) => {
    const source = `${head}
      const monitor = openMonitor();
      monitor.run({ command: ["sh", "-c", "exit 3"] }).then(({ id }) => monitor.wait(id))
        .then(({ exitCode }) => console.log(exitCode), (error) => console.log(error.code, error.message))
        .finally(() => monitor.close());`;
    expect(await bundled(source, { LIFESIGN_KEEPER_DIR: "keeper" })).toBe("3\n");
    expect(
      await bundled(
        source.replace("const monitor", 'require("fs").rmSync("keeper", { recursive: true }); const monitor'),
      ),
    ).toMatch(/^KEEPER_UNAVAILABLE .*keeperDirectory/);
  });
});
