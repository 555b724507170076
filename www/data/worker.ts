import { transfer } from "comlink";
import init, {
  type Example,
  exampleFiles,
  type FittedJob,
  previewFile,
  readSettings,
  type TaskQuery,
  type WorkerQuery,
} from "#full";
import { announce, serve } from "../engine/serve";
import { bytesOf, fitSource, type Source } from "./source";

const PROGRESS_MS = 100;

/** Some rows of a table, each with the index by which its details are asked for. */
export interface Page<Row> {
  total: number;
  start: number;
  rows: (Row & { index: number })[];
}

let fitted: FittedJob | undefined;

function job(): FittedJob {
  if (!fitted) throw new Error("The result was lost, most likely for lack of memory.");
  return fitted;
}

/** Turning the page does not sort again. */
function pager<Query, Row>(
  arrange: (query: Query) => Uint32Array,
  rowsOf: (indices: Uint32Array) => Row[],
) {
  let latest: { key: string; order: Uint32Array } | undefined;
  return (query: Query, start: number, count: number): Page<Row> => {
    const key = JSON.stringify(query);
    if (latest?.key !== key) latest = { key, order: arrange(query) };
    const indices = latest.order.slice(start, start + count);
    const rows = rowsOf(indices).map((row, place) => ({ ...row, index: indices[place] ?? 0 }));
    return { total: latest.order.length, start, rows };
  };
}

const api = {
  async fit(source: Source) {
    let reported = performance.now();
    fitted = await fitSource(source, (progress) => {
      if (performance.now() - reported < PROGRESS_MS) return;
      reported = performance.now();
      announce(progress);
    });
    return fitted.summary();
  },
  example(example: Example, name: string): Source {
    const [labels, truth] = exampleFiles(example);
    return {
      labels: new File([labels], name),
      truth: new File([truth], "generated truth.csv"),
      options: {},
    };
  },
  preview: async ({ labels, options }: Source) => previewFile(await bytesOf(labels), options),
  settings: async (file: File) => readSettings(await bytesOf(file)),
  tasks: pager(
    (query: TaskQuery) => job().arrangeTasks(query),
    (indices) => job().taskRows(indices),
  ),
  workers: pager(
    (query: WorkerQuery) => job().arrangeWorkers(query),
    (indices) => job().workerRows(indices),
  ),
  flaggedWorkers(): string[] {
    const flagged = job().arrangeWorkers({
      sort: "worker",
      descending: false,
      search: "",
      flagged: true,
    });
    return job()
      .workerRows(flagged)
      .map((row) => row.worker);
  },
  taskAnswers: (task: number) => job().taskAnswers(task),
  workerConfusion: (worker: number) => job().workerConfusion(worker),
  labelsCsv() {
    const bytes = job().labelsCsv();
    return transfer(bytes, [bytes.buffer]);
  },
  workersCsv: () => job().workersCsv(),
  settingsJson: () => job().settingsJson(),
};
export type DataApi = typeof api;

serve(init, api);
