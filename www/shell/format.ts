// Numbers and messages as every view writes them.

export const count = (value: number): string => Math.round(value).toLocaleString("en-GB");

/** A share to one decimal, which claims 100% only if it is. */
export function percent(share: number): string {
  return share < 1 && share >= 0.9995 ? "> 99.9%" : `${(100 * share).toFixed(1)}%`;
}

/** With a true minus sign, and none on a zero. */
export const fixed = (value: number, decimals = 2): string =>
  value
    .toFixed(decimals)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");

export const digits = (value: number, maximumSignificantDigits = 3): string =>
  value.toLocaleString("en-GB", { maximumSignificantDigits });

export const rounded = (value: number, significant = 3): number =>
  Number(value.toPrecision(significant));

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The engine's messages start in lower case, to follow a program's name. */
export const sentence = (text: string): string => `${capitalised(text).replace(/\.$/, "")}.`;

/** So that no line breaks within “Δ = 0.025”. */
export const unbroken = (text: string): string => text.replaceAll(" = ", "\u00a0=\u00a0");
