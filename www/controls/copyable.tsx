import type { VNode } from "preact";
import { useState } from "preact/hooks";

/** Text to take elsewhere, with a button that copies it. */
export function Copyable({
  label,
  text,
  rows = 3,
}: {
  label: string;
  text: string;
  rows?: number;
}): VNode {
  const [outcome, setOutcome] = useState({ text: "", message: "" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: "Copied." });
    } catch {
      setOutcome({
        text,
        message: "The browser would not copy it: select the text and copy it yourself.",
      });
    }
  };
  return (
    <div class="stack">
      <textarea
        aria-label={label}
        rows={rows}
        readOnly
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row">
        <button type="button" onClick={copy}>
          Copy {label.toLowerCase()}
        </button>
        <span class="muted" aria-live="polite">
          {outcome.text === text && outcome.message}
        </span>
      </div>
    </div>
  );
}
