import { delay } from "../engine/delay";
import { notice } from "./notices";

/** The rest of the site is fetched once the first view has had the network to itself. */
const WAIT_MS = 3000;

function adopt(release: ServiceWorker): void {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  release.postMessage({ type: "SKIP_WAITING" });
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("./sw.js");
  // Reloading unasked could lose the user's file, or interrupt a lecture.
  const offer = (): void => {
    const release = registration.waiting;
    if (!release || !navigator.serviceWorker.controller) return;
    const action = { title: "Reload", run: () => adopt(release) };
    notice.value = { text: "A new version of crowdphase is ready.", action };
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  await registration.update();
}

/** Keeps the whole site for use with no network, and moves to a new release when one has arrived. */
export async function keepOffline(): Promise<void> {
  if (!import.meta.env.PROD) return;
  // Where service workers are refused, as in a private window, the page works on without one.
  try {
    const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
    if (waiting) return adopt(waiting);
    await delay(WAIT_MS);
    await register();
  } catch {}
}
