// From files that the user gives to a run.
import { fail, result, run } from "./session";
import type { Source } from "./source";

/** Shows a label file in "Your data", scored against `truth` if that is given. */
export function openInData(labels: File, truth?: File): void {
  run({ labels, truth, options: {} });
  location.hash = "#/data";
}

export function applySettings(source: Source, file: File): void {
  run(async (api) => ({ ...source, options: await api.settings(file) }));
}

/** Any other JSON is opened as a label file, for the advice on exporting it. */
async function holdsSettings(json: File): Promise<boolean> {
  const start = json.slice(0, 40).text();
  return /^\s*\{\s*"record":/.test(await start.catch(() => ""));
}

/** Opens files given together: the largest table holds the answers, and the next their true labels. */
export async function openFiles(files: File[]): Promise<void> {
  const json = files.find((file) => /\.json$/i.test(file.name));
  const settings = json && (await holdsSettings(json)) ? json : undefined;
  const [labels, truth, extra] = files
    .filter((file) => file !== settings)
    .sort((a, b) => b.size - a.size);
  const source = labels ? { labels, truth, options: {} } : result.peek()?.source;
  if (extra) fail("Open one label file at a time, with at most one file of true labels.");
  else if (!source) fail("These are saved settings. Open the label file first, and then them.");
  else if (settings) applySettings(source, settings);
  else run(source);
}
