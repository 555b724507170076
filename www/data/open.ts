import { run } from "./session";

/** Shows a label file in "Your data", scored against `truth` if that is given. */
export function openInData(labels: File, truth?: File): void {
  run({ labels, truth, options: {} });
  location.hash = "#/data";
}
