import { describe } from "vitest";
import { MISSING_SERVICES } from "../services.ts";

/** Tests that need PostgreSQL and S3. Without them they are skipped, and the run's output names them. */
export function describeWithServices(name: string, tests: () => void): void {
  if (MISSING_SERVICES) process.stderr.write(`Skipped "${name}": ${MISSING_SERVICES}.\n`);
  describe.skipIf(MISSING_SERVICES)(name, tests);
}
