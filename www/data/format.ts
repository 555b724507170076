export const count = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 0 }).format;

/** A share to one decimal, which claims 100% only if it is. */
export function percent(share: number): string {
  return share < 1 && share >= 0.9995 ? "> 99.9%" : `${(100 * share).toFixed(1)}%`;
}
