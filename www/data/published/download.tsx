import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Progress } from "../../controls/progress";
import "./published.css";
import type { Published, PublishedFile } from "./sets";

/** The browser refuses a file whose hash is not the one given. */
async function fetchChecked(file: PublishedFile, signal: AbortSignal): Promise<File> {
  const bytes = file.sha256.replace(/../g, (hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const response = await fetch(file.url, {
    integrity: `sha256-${btoa(bytes)}`,
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal,
  });
  return new File([await response.blob()], file.name);
}

interface Props {
  set: Published;
  primary?: boolean;
  onFiles: (files: File[]) => void;
}

/** A button that downloads a public set, over the addresses that it will ask for. */
export function Download({ set, primary, onFiles }: Props): VNode {
  const [state, setState] = useState<"idle" | "fetching" | "failed">("idle");
  const fetching = state === "fetching";
  useEffect(() => {
    if (!fetching) return;
    const controller = new AbortController();
    Promise.all(set.files.map((file) => fetchChecked(file, controller.signal))).then(
      (files) => {
        setState("idle");
        onFiles(files);
      },
      () => controller.signal.aborted || setState("failed"),
    );
    return () => controller.abort();
  }, [fetching]);

  const [these, them] = set.files.length > 1 ? ["both files", "them"] : ["the file", "it"];
  return (
    <div class="download">
      {fetching ? (
        <Progress label={`Downloading ${set.title}`} onCancel={() => setState("idle")} />
      ) : (
        <button
          type="button"
          class={primary ? "primary" : undefined}
          onClick={() => setState("fetching")}
        >
          Download {set.title} from GitHub
        </button>
      )}
      {state === "failed" && (
        <p class="notice" role="alert">
          {set.title} could not be downloaded, or what came was not the published file. Try again,
          or save {these} from the links below and drop {them} on this page.
        </p>
      )}
      <ul class="addresses" aria-label={`Addresses of ${set.title}`}>
        {set.files.map(({ url }) => (
          <li key={url}>
            <a href={url} target="_blank" rel="noreferrer">
              {url}
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
