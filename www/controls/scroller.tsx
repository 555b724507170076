import type { ComponentChildren, VNode } from "preact";

interface Props {
  label: string;
  class: string;
  children: ComponentChildren;
}

/** A region that scrolls within its own frame. */
export function Scroller({ label, ...rest }: Props): VNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
  return <section {...rest} aria-label={label} tabIndex={0} />;
}
