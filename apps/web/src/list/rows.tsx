import { useState } from "preact/hooks";
import type { Freshness } from "../live/use-polled.js";
import { type Family, lives } from "./arrange.js";
import { Row } from "./row.js";

/** Bounds the page when thousands of sessions are listed. Live sessions come first, so ended ones are held back. */
const AT_A_TIME = 100;

const FEW_ENDED = 5;

interface Props {
  families: readonly Family[];
  freshness: Freshness;
  /** Live sessions follow further down the page, and must not be pushed out of sight by the ended ones here. */
  brief?: boolean;
}

/** Sessions, each with those that it owns beneath it. */
export function Rows({ families, freshness, brief }: Props) {
  const [wanted, setShown] = useState<number>();
  const shown = wanted ?? (brief ? Math.min(AT_A_TIME, families.findLastIndex(lives) + 1 + FEW_ENDED) : AT_A_TIME);
  return (
    <ul class="rows">
      {families.slice(0, shown).map(({ session, owned }) => (
        <li key={session.id}>
          <Row session={session} freshness={freshness} />
          {owned.length > 0 && <Rows families={owned} freshness={freshness} />}
        </li>
      ))}
      {families.length > shown && (
        <li class="more">
          <button type="button" class="button plain" onClick={() => setShown(shown + AT_A_TIME)}>
            Show more ({families.length - shown} left)
          </button>
        </li>
      )}
    </ul>
  );
}
