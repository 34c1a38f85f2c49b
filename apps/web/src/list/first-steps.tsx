import { Copyable } from "../parts/copyable.js";
import { Notice } from "../parts/notice.js";

export function FirstSteps() {
  return (
    <Notice title="Nothing is running yet">
      <p>Start any command as a job. It outlives your terminal, and appears here with its log.</p>
      <Copyable text="lifesign run --name hello -- sh -c 'echo Hello; sleep 60'" what="the run command" />
      <p>To see when a coding agent is working or waiting for you, install its hooks once.</p>
      <Copyable text="lifesign setup" what="the setup command" />
    </Notice>
  );
}
