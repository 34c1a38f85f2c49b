import type { Session } from "@lifesign/client";
import { rowTitle } from "@lifesign/format";
import { Icon } from "../parts/icon.js";
import { useActions } from "./actions.js";
import { ACTIONS } from "./catalogue.js";

interface Props {
  session: Session;
  disabled: boolean;
  /** For a row: icons alone, except for what is prominent or under way. */
  compact?: boolean;
}

export function ActionButtons({ session, disabled, compact }: Props) {
  const { underWay, request } = useActions();
  const pending = underWay.find((request) => request.session.id === session.id)?.action;
  const shown = pending ? [pending] : ACTIONS.filter(({ offered }) => offered(session));
  // Unlike `disabled`, `aria-disabled` lets the button keep the keyboard's focus.
  const blocked = disabled || pending !== undefined;
  return (
    <div class="actions">
      {shown.map((action) => {
        const label = pending ? `${action.progress}…` : action.label;
        const worded = !compact || pending || action.prominent;
        return (
          <button
            key={action.label}
            type="button"
            class={worded ? "button" : "button plain"}
            title={compact ? label : undefined}
            aria-label={`${label} ${rowTitle(session)}`}
            aria-disabled={blocked}
            aria-busy={pending !== undefined}
            onClick={() => blocked || request({ action, session })}
          >
            <Icon name={pending ? "spinner" : action.icon} />
            {worded && <span class={pending ? undefined : "optional"}>{label}</span>}
          </button>
        );
      })}
    </div>
  );
}
