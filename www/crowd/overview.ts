import { computed } from "@preact/signals";
import { overview } from "#core";
import { crowd } from "./settings";

/** What the theory says of the shared crowd. Only the components that read it follow a slider. */
export const crowdOverview = computed(() => overview(crowd.value));
