import type { Reporter, TestModule } from "vitest/node";

/** Prints why each test was skipped. CI on Linux has all that the tests need, so there a skip fails the run. */
export default class NoSkipsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      const result = test.result();
      const note = result.state === "skipped" ? result.note : undefined;
      if (process.env.CI && process.platform === "linux") process.exitCode = 1;
      if (process.env.CI || note) console.error(`skipped: ${test.fullName} (${note ?? "no reason given"})`);
    }
  }
}
