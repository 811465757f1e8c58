import { readdirSync, readFileSync, readlinkSync } from "node:fs";

export interface Process {
  pid: number;
  command: string;
}

/**
 * Every process that runs with this HOME, whoever its parent now is. It asks the kernel, because the list of
 * runners that the product keeps is one of the things under test.
 */
export function processesOf(home: string): Process[] {
  const network = readlinkSync("/proc/self/ns/net");
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const read = (file: string): string[] => readFileSync(`/proc/${pid}/${file}`, "utf8").split("\0");
      try {
        // Only this run's processes are in its namespace, and no other's environment is read.
        if (readlinkSync(`/proc/${pid}/ns/net`) !== network || !read("environ").includes(`HOME=${home}`))
          return [];
        return { pid: Number(pid), command: read("cmdline").join(" ").trim() };
      } catch {
        // It has ended meanwhile, or belongs to another user.
        return [];
      }
    });
}

export function killProcessesOf(home: string): void {
  for (const { pid } of processesOf(home)) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has ended meanwhile.
    }
  }
}
