import { delimiter } from "node:path";
import { requiredVariables, type Service } from "@longhaul/contracts";
import { HTTP_SETTINGS, NETWORK_VARIABLES, SETTINGS, variablesOf } from "@longhaul/job-engine/setup";
import { partition } from "es-toolkit";
import type { Runtime } from "../server-definition.ts";
import type { Launch } from "./clients.ts";

const SECRET_NAME = /KEY|TOKEN|DATABASE_URL/;
/** A URL can carry a password or a token. */
const SECRET_VALUE = /:\/\/.*[@?]/;

/** Those that are set up in the user's shell, or else the first that needs setting up. */
export function usualServices(services: readonly Service[], { env }: Runtime): Service[] {
  const needy = services.filter((service) => requiredVariables(service).length > 0);
  const ready = needy.filter((service) => requiredVariables(service).every((name) => env[name]));
  const chosen = ready.length > 0 ? ready : needy.slice(0, 1);
  return services.filter((service) => chosen.includes(service) || !needy.includes(service));
}

/** What must reach a server for it to have the same providers, caps and ledger as a command in this shell. */
export function launchVariables(
  services: readonly Service[],
  { env, settings }: Runtime,
): Pick<Launch, "variables" | "exported" | "forwarded"> {
  const own = Object.keys(SETTINGS).filter(
    (name) => !(name in HTTP_SETTINGS) && (!name.startsWith("AWS_") || env.LONGHAUL_S3_URL),
  );
  const read = [
    ...new Set([...own, "XDG_DATA_HOME", ...NETWORK_VARIABLES, ...services.flatMap(variablesOf)]),
  ];
  const [secret, plain] = partition(
    read.filter((name) => env[name]),
    (name) => SECRET_NAME.test(name) || SECRET_VALUE.test(env[name] ?? ""),
  );
  const variables = [...new Set([...services.flatMap(requiredVariables), ...secret])];
  // A client starts its servers in another working directory.
  const absolute: Record<string, string | undefined> = {
    LONGHAUL_HOME: settings.home,
    LONGHAUL_OUTPUT_DIR: settings.outputDir,
    LONGHAUL_MODELS_FILE: settings.modelsFile,
    LONGHAUL_ALLOWED_DIRS: settings.allowedDirs?.join(delimiter),
  };
  const notAsked = (names: string[]): string[] => names.filter((name) => !variables.includes(name));
  return {
    variables,
    exported: Object.fromEntries(notAsked(plain).map((name) => [name, absolute[name] ?? env[name] ?? ""])),
    forwarded: notAsked(read),
  };
}
