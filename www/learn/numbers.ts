/** As round as a lesson wants it. */
export const percent = (share: number, maximumFractionDigits = 0): string =>
  share.toLocaleString("en-GB", { style: "percent", maximumFractionDigits });

/** A worker's name. */
export const letter = (worker: number): string => String.fromCharCode(65 + worker);

export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

/** An entry that the engine always gives. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`the engine gave no entry ${index}`);
  return item;
}
