import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  action?: { title: string; run: () => void };
}

/** The message across the top of the page, if there is one. */
export const notice = signal<Notice | null>(null);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
