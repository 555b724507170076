import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  title: ComponentChildren;
  /** Whether it holds a setting that is in use. It then opens, and only the reader closes it. */
  inUse: boolean;
  children: ComponentChildren;
}

/** Settings that fold away. */
export function Section({ title, inUse, children }: Props): VNode {
  const opened = useRef(false);
  opened.current ||= inUse;
  return (
    <details open={opened.current}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
