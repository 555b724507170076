import type { Remote } from "comlink";
import { Cancelled } from "../engine/background";
import { download } from "../shell/download";
import { messageOf } from "../shell/notices";
import { fail, type Result } from "./session";
import type { Source } from "./source";
import type { DataApi } from "./worker";

/** Saves a file about some answers, under a name made from theirs. */
export function saveBeside({ labels }: Source, ending: string, content: BlobPart): void {
  const type = ending.endsWith(".json") ? "application/json" : "text/csv";
  download(`${labels.name.replace(/\.[^.]*$/, "")}-${ending}`, content, type);
}

/** Saves what a result's worker makes. A newer result cancels that, which is no failure. */
export function save(
  { source, engine }: Result,
  ending: string,
  make: (api: Remote<DataApi>) => Promise<BlobPart>,
): void {
  engine.call(make).then(
    (content) => saveBeside(source, ending, content),
    (error) => error instanceof Cancelled || fail(messageOf(error)),
  );
}
