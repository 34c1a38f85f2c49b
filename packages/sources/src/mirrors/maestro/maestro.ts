import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { existingIdsByList, type Mirror } from "../mirror.js";
import { ACTIVITIES, BOOTSTRAP, dataFolder, TABS } from "./folders.js";
import { listPlaybooks, sightPlaybooks } from "./playbooks.js";
import { listTabs, sightTabs } from "./tabs.js";

const list: Mirror["list"] = async (store) => (basename(store) === ACTIVITIES ? listPlaybooks : listTabs)(store);

/** Maestro has two stores: the playbooks that its CLI runs, and the desktop app's tabs. */
export const maestro: Mirror = {
  name: "maestro",
  local: true,
  home: dataFolder,
  stores(home) {
    if ([ACTIVITIES, TABS, BOOTSTRAP].includes(basename(home))) return [home];
    // Tabs that were moved to a sync folder are reached through the file that names it.
    return [join(home, ACTIVITIES), join(home, existsSync(join(home, TABS)) ? TABS : BOOTSTRAP)];
  },
  list,
  existingIds: existingIdsByList(list),
  async look(targets, context) {
    const store = targets[0]?.server ?? "";
    return (basename(store) === ACTIVITIES ? sightPlaybooks : sightTabs)(store, targets, context);
  },
};
