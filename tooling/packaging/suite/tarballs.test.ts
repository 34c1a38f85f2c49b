import { readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileNameOf, programsOf, readTable } from "@lifesign/native/programs.js";
import { TARGETS } from "@lifesign/native/targets.js";
import { scratchFolder } from "@lifesign/testkit";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { describe, expect, inject, test } from "vitest";
import { LIBRARIES, PACKAGES, ROOT, WITH_PROGRAMS } from "../src/checkout.js";
import { run } from "../src/run.js";

const IMPORT = /(?:^(?:import|export) .*from |^import |\bimport\()["']([^"']+)["']/gm;

async function unpack(name) {
  const cwd = scratchFolder();
  await run("tar", ["-xzf", inject("tarballs")[name], "--strip-components=1"], { cwd });
  const files = readdirSync(cwd, { recursive: true }).filter((file) => statSync(join(cwd, file)).isFile());
  const read = (file) => readFileSync(join(cwd, file), "latin1");
  const isExecutable = (file) => (statSync(join(cwd, file)).mode & 0o111) === 0o111;
  return { files, read, isExecutable, manifest: JSON.parse(read("package.json")) };
}

describe.for(PACKAGES.map(({ name }) => name))("%s", (name) => {
  test("passes publint", async () => {
    const tarball = new Uint8Array(readFileSync(inject("tarballs")[name])).buffer;
    const { messages, pkg } = await publint({ pack: { tarball }, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("neither imports nor depends on the internal package", async () => {
    const { files, read, manifest } = await unpack(name);
    const { dependencies, peerDependencies, optionalDependencies } = manifest;
    expect({ ...dependencies, ...peerDependencies, ...optionalDependencies }).not.toHaveProperty("@lifesign/internal");
    expect(files.filter((file) => read(file).includes("@lifesign/internal/"))).toEqual([]);
  });

  test("has its licence and README, and nothing of the machine that packed it", async () => {
    const { files, read, manifest } = await unpack(name);
    expect(manifest).toMatchObject({
      license: "MIT",
      engines: { node: expect.stringMatching(/^>=20\.19/) },
      description: expect.any(String),
    });
    expect(read("LICENSE")).toBe(readFileSync(join(ROOT, "LICENSE"), "latin1"));
    expect(files).toContain("README.md");
    expect(read("package.json")).not.toContain("workspace:");
    // Neither a keeper that the checkout compiled nor V8's compiled code is text.
    const binaries = files.filter((file) => read(file).includes("\0") && !/\.(png|ico|woff2)$/.test(file));
    expect(binaries.filter((file) => !(basename(dirname(file)) in TARGETS))).toEqual([]);
    expect(manifest).not.toHaveProperty("scripts");
    expect(files.filter((file) => [ROOT, `${homedir()}/`].some((path) => read(file).includes(path)))).toEqual([]);
  });
});

describe.for(LIBRARIES.map(({ name }) => name))("%s", (name) => {
  test("passes are-the-types-wrong", async () => {
    const attw = join(ROOT, "tooling/packaging/node_modules/.bin/attw");
    const flags = ["--profile", "node16", "--no-definitely-typed", "--format", "json"];
    const { analysis } = JSON.parse(await run(attw, [inject("tarballs")[name], ...flags], { cwd: scratchFolder() }));
    expect(analysis.types).toEqual({ kind: "included" });
  });

  test("depends on exactly what its code and its types import", async () => {
    const { files, read, manifest } = await unpack(name);
    const imported = files
      .filter((file) => /^dist\/[^/]+\.(js|ts)$/.test(file))
      .flatMap((file) => [...read(file).matchAll(IMPORT)].map(([, specifier]) => specifier))
      .filter((specifier) => !specifier.startsWith(".") && !isBuiltin(specifier))
      .map((specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]);
    expect(new Set(Object.keys(manifest.dependencies ?? {}))).toEqual(new Set(imported));
  });
});

test.for([
  ["lifesign", "dist/licenses.txt", ["commander", "execa", "zod"]],
  ["@lifesign/daemon", "dist/licenses.txt", ["hono", "zod"]],
  ["@lifesign/web", "dist/licenses.txt", ["preact"]],
  ["@lifesign/agents", "dist/licenses.txt", ["jsonc-parser"]],
  ["@lifesign/supervisor", "dist/keeper/licenses.txt", ["zod"]],
])("%s carries the licences of what it bundles", async ([name, file, bundled]) => {
  const { read } = await unpack(name);
  for (const each of bundled) expect(read(file)).toContain(`## ${each} `);
});

/** Bytes that a program for each target has near its start: its format, and then its processor. */
const HEADERS = {
  "linux-x64": /^\x7fELF.{14}\x3e\0/s,
  "linux-arm64": /^\x7fELF.{14}\xb7\0/s,
  "darwin-x64": /^\xcf\xfa\xed\xfe\cG\0\0\cA/,
  "darwin-arm64": /^\xcf\xfa\xed\xfe\f\0\0\cA/,
  "win32-x64": /^MZ.{0,300}PE\0\0\x64\x86/s,
  "win32-arm64": /^MZ.{0,300}PE\0\0\x64\xaa/s,
};

test.for(WITH_PROGRAMS)(
  "$name carries its programs for every target, executable and with their licences",
  async ({ name, folder }) => {
    const { read, isExecutable } = await unpack(name);
    for (const [targetName, { system, library }] of Object.entries(TARGETS)) {
      const place = join(readTable(folder).output, targetName);
      for (const file of programsOf(folder, system).map((program) => join(place, fileNameOf(program)))) {
        expect(HEADERS[targetName].test(read(file)), file).toBe(true);
        expect(isExecutable(file), file).toBe(true);
        // A program that names a loader needs that C library to be installed.
        expect(/\/lib(64)?\/ld-/.test(read(file)), file).toBe(false);
        expect(read(join(place, "licenses.txt"))).toMatch(
          library ? new RegExp(`## ${library.name}\\n.*Copyright`, "s") : /zig/,
        );
      }
    }
  },
);

test("every target has a keeper, and each has the other programs that its system needs", async () => {
  const unpacked = await Promise.all(WITH_PROGRAMS.map(({ name }) => unpack(name)));
  const all = unpacked.flatMap(({ files }) => files);
  const namesFor = (target) =>
    all.filter((file) => file.includes(`/${target}/lifesign-`)).map((file) => basename(file));
  const needed = {
    linux: ["lifesign-keeper", "lifesign-hook"],
    darwin: ["lifesign-keeper", "lifesign-hook", "lifesign-probe"],
    win32: ["lifesign-keeper.exe", "lifesign-probe.exe", "lifesign-windows.exe"],
  };
  for (const [target, { system }] of Object.entries(TARGETS))
    expect(namesFor(target), target).toEqual(expect.arrayContaining(needed[system]));
});
