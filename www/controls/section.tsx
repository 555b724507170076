import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface Props {
  title: ComponentChildren;
  /** Whether it holds a setting that is in use. It then opens, and only the reader closes it. */
  inUse?: boolean;
  children: ComponentChildren;
}

/** Settings that fold away. While folded they are not rendered, and so cost a slider nothing. */
export function Section({ title, inUse = false, children }: Props): VNode {
  const [open, setOpen] = useState(inUse);
  useLayoutEffect(() => {
    if (inUse) setOpen(true);
  }, [inUse]);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
