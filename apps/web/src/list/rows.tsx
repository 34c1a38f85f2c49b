import { needsAttention } from "@lifesign/format";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Freshness } from "../live/use-polled.js";
import { Icon } from "../parts/icon.js";
import { AT_A_TIME, foldedText, overflow, ROOM, type Room } from "./fold.js";
import type { ListRow } from "./list-row.js";
import { Row } from "./row.js";
import { useUnfolded } from "./use-unfolded.js";

interface Props {
  /** Tells this list from the page's others, to remember how far it is unfolded. */
  name: string;
  rows: readonly ListRow[];
  room: Room;
  freshness: Freshness;
}

function roomBeneath({ session }: ListRow, room: Room): Room {
  if (room === ROOM.matches) return room;
  return needsAttention(session) ? ROOM.ownedByNeeded : ROOM.owned;
}

/** Sessions, each with those that it owns beneath it. */
export function Rows({ name, rows, room, freshness }: Props) {
  const [unfolded, unfold] = useUnfolded(name);
  const extra = overflow(rows, room);
  const folded = new Set(extra.slice(unfolded));
  const list = useRef<HTMLUListElement>(null);
  /** What gets the focus once the button that was pressed has done its work, since that button may be gone. */
  const toFocus = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (toFocus.current) list.current?.querySelector<HTMLElement>(toFocus.current)?.focus();
    toFocus.current = undefined;
  });
  const showMore = () => {
    toFocus.current = `[data-id="${CSS.escape(extra[unfolded]?.session.id ?? "")}"] a`;
    unfold(unfolded + AT_A_TIME);
  };
  const showFewer = () => {
    toFocus.current = ":scope > .more button";
    unfold(0);
  };

  return (
    <ul class="rows" ref={list}>
      {rows
        .filter((row) => !folded.has(row))
        .map((row) => (
          <li key={row.session.id}>
            <Row row={row} freshness={freshness} />
            {row.owned.length > 0 && (
              <Rows
                name={`owner ${row.session.id}`}
                rows={row.owned}
                room={roomBeneath(row, room)}
                freshness={freshness}
              />
            )}
          </li>
        ))}
      {extra.length > 0 && (
        <li class="more">
          {folded.size > 0 && (
            <button type="button" class="button plain" onClick={showMore}>
              <Icon name="down" /> Show more ({foldedText([...folded])})
            </button>
          )}
          {unfolded > 0 && (
            <button type="button" class="button plain" onClick={showFewer}>
              <Icon name="up" /> Show fewer
            </button>
          )}
        </li>
      )}
    </ul>
  );
}
