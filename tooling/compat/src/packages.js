import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { ROOT } from "./installed.js";

/** Every entry point with types of every published package, such as `monitor` and `monitor.settings`. */
function entryPoints() {
  const folders = ["packages", "apps"].flatMap((group) =>
    readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name)),
  );
  return folders
    .filter((folder) => existsSync(join(folder, "package.json")))
    .sort()
    .flatMap((folder) => {
      const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      return Object.entries(manifest.private ? {} : (manifest.exports ?? {})).flatMap(([path, target]) => {
        // @lifesign/sqlite is not built, and its types are those of better-sqlite3.
        if (typeof target === "string" || !manifest.scripts?.build) return [];
        const name = `${manifest.name.replace("@lifesign/", "")}${path.slice(1).replaceAll("/", ".")}`;
        const types = join(folder, target.import?.types ?? target.types);
        if (!existsSync(types)) throw new Error(`${types} is missing. \`npm run setup\` builds it.`);
        return [{ name, folder, types }];
      });
    });
}

/** @param {ReturnType<typeof entryPoints>[number]} entry @param {string} scratch */
function configOf({ name, folder, types }, scratch) {
  const compilerOptions = {
    target: "ES2023",
    lib: ["ES2023"],
    module: "NodeNext",
    types: ["node"],
    strict: true,
    skipLibCheck: true,
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      // The monitor exports these as its own, so its report spells them out.
      bundledPackages: ["@lifesign/settings"],
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      newlineKind: "lf",
      // A type that is not exported still binds us, if something that is exported uses it.
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: name,
        reportFolder: scratch,
        reportTempFolder: join(scratch, "temp"),
      },
    },
  });
}

/** API Extractor's report of each entry point, from the declarations that are published. @param {string} scratch */
export function packageReports(scratch) {
  mkdirSync(scratch);
  const entries = entryPoints().map((entry) => ({ ...entry, config: configOf(entry, scratch) }));
  const [first] = entries;
  if (!first) throw new Error("The workspace has no published package.");
  // One compilation serves them all.
  const compilerState = CompilerState.create(first.config, {
    additionalEntryPoints: entries.map(({ types }) => types),
  });
  return Object.fromEntries(
    entries.map(({ name, config }) => {
      const { succeeded } = Extractor.invoke(config, {
        compilerState,
        localBuild: true,
        messageCallback: (message) => {
          message.handled = message.logLevel !== "error";
        },
      });
      if (!succeeded) throw new Error(`API Extractor failed on ${name}.`);
      const report = readFileSync(join(scratch, `${name}.api.md`), "utf8");
      // Whether a member has a comment is no part of its interface.
      return [
        `packages/${name}.api.md`,
        report.replace(/^ *\/\/ (@public.*|\(undocumented\)|\(No @packageDocumentation.*)\n/gm, ""),
      ];
    }),
  );
}
