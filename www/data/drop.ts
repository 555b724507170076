import { useEffect, useState } from "preact/hooks";

/** Takes files dropped anywhere on the page, and says whether one is hovering. */
export function useDrop(onFiles: (files: File[]) => void): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (name: "dragover" | "dragleave" | "drop", listener: (event: DragEvent) => void) =>
      addEventListener(name, listener, { signal: listening.signal });
    on("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(true);
    });
    on("dragleave", (event) => event.relatedTarget || setHovering(false));
    on("drop", (event) => {
      setHovering(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      onFiles([...event.dataTransfer.files]);
    });
    return () => listening.abort();
  }, []);
  return hovering;
}
