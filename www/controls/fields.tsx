import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { parseNumber } from "../link/codecs";
import { messageOf } from "../shell/notices";

interface Field<Value> {
  label: string;
  value: Value;
  /** May throw, to refuse the value with a message. */
  onChange: (value: Value) => void;
  disabled?: boolean;
}

/** A box for an exact number, without a visible label. A refused entry stays, with the reason below it. */
export function NumberBox({ label, value, onChange, disabled }: Field<number>): VNode {
  const [draft, setDraft] = useState<{ over: number; text: string; problem?: string } | null>(null);
  const reason = useId();
  // A draft lapses when the value is changed from elsewhere.
  if (draft && draft.over !== value) setDraft(null);
  const commit = (text: string): void => {
    try {
      onChange(parseNumber(text, label));
      setDraft(null);
    } catch (error) {
      setDraft({ over: value, text, problem: messageOf(error) });
    }
  };
  return (
    <>
      <input
        class="number"
        type="text"
        inputMode="decimal"
        aria-label={label}
        aria-invalid={Boolean(draft?.problem)}
        aria-describedby={draft?.problem && reason}
        disabled={disabled}
        value={draft?.text ?? `${value}`}
        onInput={(event) => setDraft({ over: value, text: event.currentTarget.value })}
        onChange={(event) => commit(event.currentTarget.value)}
      />
      {draft?.problem && (
        <span id={reason} class="problem" role="alert">
          {draft.problem}
        </span>
      )}
    </>
  );
}

export function NumberField(props: Field<number>): VNode {
  return (
    <div class="field">
      <span aria-hidden="true">{props.label}</span>
      <NumberBox {...props} />
    </div>
  );
}

export function SelectField<Option extends string>(
  props: Field<Option> & { options: Record<Option, string> },
): VNode {
  const { label, value, onChange, disabled, options } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value as Option)}
      >
        {(Object.keys(options) as Option[]).map((option) => (
          <option key={option} value={option}>
            {options[option]}
          </option>
        ))}
      </select>
    </div>
  );
}

export function CheckField({ label, value, onChange, disabled }: Field<boolean>): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
