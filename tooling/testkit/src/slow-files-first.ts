import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Each of these takes minutes in one worker, so a run that starts one late ends with the other workers idle. */
const SLOW = /(dashboard|crash-keeper|contract\/terminal|states)\.test\.ts$/;

/** Without the times of an earlier run, Vitest starts the largest files first, and the slowest ones are small. */
export class SlowFilesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification) => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
