import { Copyable } from "../parts/copyable.js";
import { Notice } from "../parts/notice.js";
import { TopBar } from "./top-bar.js";
import { useTab } from "./use-tab.js";

export function SignedOut({ problem }: { problem: string | undefined }) {
  useTab({ subject: "Signed out" });
  return (
    <>
      <TopBar />
      <main>
        <Notice title="This browser is not signed in">
          {problem && (
            <p class="bad" role="alert">
              {problem}
            </p>
          )}
          <p>Run this in a terminal. It opens the dashboard with a link that signs one browser in.</p>
          <Copyable text="lifesign web" what="the sign-in command" />
        </Notice>
      </main>
    </>
  );
}
