import { readdir, readFile } from "node:fs/promises";

/** SIGKILL for a process that was started `detached`, and for all that is left in its group. */
export function killGroup(leader) {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // They have all ended.
  }
}

/** Whether any process of the group runs. Linux goes on listing an orphan that has ended, in state Z. */
export async function isGroupRunning(leader) {
  try {
    process.kill(-leader, 0);
  } catch {
    return false;
  }
  if (process.platform !== "linux") return true;
  const pids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
  const stats = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/stat`, "utf8").catch(() => "")));
  return stats.some((stat) => new RegExp(`\\) [^Z] \\d+ ${leader} `).test(stat));
}
