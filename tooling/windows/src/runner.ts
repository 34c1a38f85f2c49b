// Runs in Node for Windows, in place of one of Vitest's workers.
import { type File, startTests, type Task, type VitestRunner, type VitestRunnerConfig } from "@vitest/runner";
import { getNames, getTests } from "@vitest/runner/utils";
import useOwnHome from "../../testkit/src/own-home.js";
import "./no-keep-alive.cjs";

const nameOf = (test: Task) => getNames(test).join(" > ");

function printErrors(task: Task): void {
  for (const error of task.result?.errors ?? []) console.log(`${error.stack ?? error.message}\n${error.diff ?? ""}`);
}

function printTest(test: Task): void {
  const { state, duration = 0 } = test.result ?? {};
  console.log(`${state === "pass" ? "ok  " : "FAIL"} ${nameOf(test)} (${Math.round(duration)} ms)`);
  printErrors(test);
}

function printSummary(files: File[]): void {
  const tests = getTests(files);
  for (const test of tests) {
    // The runner's types leave out the reason for a skip.
    const { note } = (test.result ?? {}) as { note?: string };
    if (note) console.log(`skip ${nameOf(test)} (${note})`);
  }
  const states = tests.map((test) => test.result?.state ?? "skip");
  const count = (state: string) => states.filter((each) => each === state).length;
  console.log(`\n${count("pass")} passed, ${count("fail")} failed, ${count("skip")} skipped`);
  for (const file of files) if (file.result?.state === "fail") console.log(`FAIL ${file.name}`);
}

/** Runs the files one after another, and exits. The first argument of the process is a pattern for the tests' names. */
export async function runTests(loaders: Record<string, () => Promise<unknown>>): Promise<never> {
  const config: VitestRunnerConfig = {
    root: process.cwd(),
    setupFiles: [],
    passWithNoTests: false,
    testNamePattern: new RegExp(process.argv[2] ?? ""),
    sequence: { seed: 0, hooks: "stack", setupFiles: "list" },
    maxConcurrency: 4,
    // These bound a hang. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    retry: 0,
    tags: [],
    strictTags: true,
    name: undefined,
    allowOnly: false,
    chaiConfig: undefined,
    includeTaskLocation: false,
    tagsFilter: undefined,
  };
  // `expect` and `vi` read their settings from here.
  Object.assign(globalThis, { __vitest_worker__: { config, environment: { name: "node" }, metaEnv: process.env } });
  const runner: VitestRunner = {
    config,
    importFile: (name) => loaders[name]?.(),
    onAfterRunTask: printTest,
    onAfterRunSuite: printErrors,
  };
  const removeHome = useOwnHome();
  const files = await startTests(Object.keys(loaders), runner);
  removeHome();
  printSummary(files);
  process.exit(files.some((file) => file.result?.state === "fail") ? 1 : 0);
}
