/** Raised only when an old link would otherwise change its meaning. */
export const LINK_VERSION = 1;

/** A link's fragment: `#/view/page?v=1&name=value`. */
export interface Link {
  view: string;
  page: string;
  query: URLSearchParams;
}

export function parseLink(fragment: string): Link {
  const [path = "", ...query] = fragment.replace(/^#\/?/, "").split("?");
  const [view = "", ...page] = path.replace(/\/$/, "").split("/");
  return { view, page: page.join("/"), query: new URLSearchParams(query.join("?")) };
}

export function formatLink(path: string, settings: [string, string][] = []): string {
  if (settings.length === 0) return `#/${path}`;
  const query = new URLSearchParams([["v", `${LINK_VERSION}`], ...settings]);
  // Commas and colons are legal in a fragment, and keep a table readable.
  return `#/${path}?${`${query}`.replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}
