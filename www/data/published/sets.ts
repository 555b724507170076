// Every address that the page may ask for, beyond its own. The Content-Security-Policy is made from these.
import type { PublicSet } from "#full";

export interface PublishedFile {
  name: string;
  url: string;
  sha256: string;
}

export interface Published {
  title: string;
  about: string;
  credit: string;
  /** The answers, then their true labels unless the answers' file holds them. */
  files: PublishedFile[];
}

const HOST = "https://raw.githubusercontent.com";
const ZHANG = `${HOST}/zhangyuc/SpectralMethodsMeetEM/6204f5fcab1766cb1b2c40fc1bff53b1613ddc6c/src`;
const MMSR = `${HOST}/maqqbu/MMSR/c85b4cc2419cd553cb2efea03ad62124f94aba32/original_datasets/all_collected_data`;
const SNOW = "Snow, O’Connor, Jurafsky and Ng (2008)";

function filesIn(folder: string, hashes: Record<string, string>): PublishedFile[] {
  return Object.entries(hashes).map(([name, sha256]) => ({
    name,
    url: `${folder}/${name}`,
    sha256,
  }));
}

export const PUBLISHED: Record<PublicSet, Published> = {
  bluebird: {
    title: "Bluebird",
    about: "39 people tell two birds apart in 108 photographs",
    credit: "Welinder, Branson, Belongie and Perona (2010)",
    files: filesIn(ZHANG, {
      "bluebird_crowd.txt": "a63231e23dc02d0873d76669684812f9bad53a73f0580f43f4295175987f347e",
      "bluebird_truth.txt": "690660bf75f24d052bec3bb55bb8dc5f7ebdadbaf36de5db9a031221f2db2ce3",
    }),
  },
  rte: {
    title: "RTE",
    about: "164 people judge whether one sentence follows from another, in 800 pairs",
    credit: SNOW,
    files: filesIn(ZHANG, {
      "rte_crowd.txt": "a51b7a607587accf7800895a8f0c005eaac28a23fbac6524432666960c5673e2",
      "rte_truth.txt": "0782ff14373c7fe3b2c652d0cc6b768512ed9edc718e2dcf790426c3045430a1",
    }),
  },
  temp: {
    title: "TEMP",
    about: "76 people say which of two events came first, in 462 pairs",
    credit: SNOW,
    files: filesIn(MMSR, {
      "temp.standardized.tsv": "7f74de9f36a0d3dfdc1f51e6433526abfc788c616d0c2d04a96206780ac74860",
    }),
  },
};
