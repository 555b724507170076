const minus = (text: string): string => text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");

export const percent = (share: number, maximumFractionDigits = 0): string =>
  share.toLocaleString("en-GB", { style: "percent", maximumFractionDigits });

export const fixed = (value: number, decimals = 2): string => minus(value.toFixed(decimals));

export const digits = (value: number, maximumSignificantDigits = 3): string =>
  value.toLocaleString("en-GB", { maximumSignificantDigits });

export const count = (value: number): string => value.toLocaleString("en-GB");

/** A worker's name. */
export const letter = (worker: number): string => String.fromCharCode(65 + worker);

export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

/** An entry that the engine always gives. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`the engine gave no entry ${index}`);
  return item;
}
