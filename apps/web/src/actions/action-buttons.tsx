import type { Session } from "@lifesign/client";
import { rowTitle } from "@lifesign/format";
import { Icon } from "../parts/icon.js";
import type { Action } from "./action.js";
import { useActions } from "./actions.js";
import { SESSION_ACTIONS } from "./session-actions.js";

interface Look {
  disabled: boolean;
  /** For a row: icons alone, except for what is prominent. */
  compact?: boolean;
}

interface Props<Subject> extends Look {
  actions: readonly Action<Subject>[];
  subject: Subject;
  id: string;
  name: string;
  /** The id of what the subject has replaced. An action on that keeps these buttons off too. */
  replaces?: string | null;
}

/** The buttons stay in their places while one's action is under way, so that nothing else comes under the pointer. */
export function Buttons<Subject>({ actions, subject, id, name, replaces, disabled, compact }: Props<Subject>) {
  const { underWay, request } = useActions();
  const pending = underWay.find((request) => request.id === id || request.id === replaces)?.action;
  // Unlike `disabled`, `aria-disabled` lets the button keep the keyboard's focus.
  const blocked = disabled || pending !== undefined;
  return (
    <div class="actions">
      {actions.map((action) => {
        const isPending = action === pending;
        if (!isPending && !action.offered(subject)) return null;
        const label = isPending ? `${action.progress}…` : action.label;
        const worded = !compact || action.prominent;
        return (
          <button
            key={action.label}
            type="button"
            class={worded ? "button" : "button plain"}
            data-action={action.label}
            title={compact ? label : undefined}
            aria-label={`${label} ${name}`}
            aria-disabled={blocked}
            aria-busy={isPending}
            // The first click of a double click may have been meant for a link or a dialog that was here.
            onClick={({ detail }) => blocked || detail > 1 || request({ action, subject, id, name })}
          >
            <Icon name={isPending ? "spinner" : action.icon} />
            {worded && <span class="optional">{label}</span>}
          </button>
        );
      })}
    </div>
  );
}

export function ActionButtons({ session, ...look }: Look & { session: Session }) {
  const { id, restartOf } = session;
  return (
    <Buttons
      actions={SESSION_ACTIONS}
      subject={session}
      id={id}
      name={rowTitle(session)}
      replaces={restartOf}
      {...look}
    />
  );
}
