import type { Service } from "@longhaul/contracts";
import { SETTINGS, type ServerDefinition, servicesOf } from "@longhaul/mcp-core";

export interface Variable {
  name: string;
  title: string;
  description: string;
  isSecret: boolean;
}

/** The settings that a person who installs one server may want to be asked about. */
const EVERYDAY_SETTINGS = {
  LONGHAUL_OUTPUT_DIR: "Output folder",
  LONGHAUL_CONFIRM_USD: "Ask before spending more than (USD)",
  LONGHAUL_DAILY_BUDGET_USD: "Daily cap (USD)",
} satisfies Partial<Record<keyof typeof SETTINGS, string>>;

function keyOf({ key, title }: Service): Variable[] {
  if (!key) return [];
  const description = `${title}: the key${key.optional ? ", if it needs one" : ""}.`;
  return [{ name: key.variable, title: `${title}: key`, description, isSecret: true }];
}

function addressOf({ url, title }: Service): Variable {
  const description = `${title}: the address. ${url.default ? `Default: ${url.default}` : "Needed to use it."}`;
  return { name: url.variable, title: `${title}: address`, description, isSecret: false };
}

/** None is required by itself: any one provider will do, and a server starts with none. */
export function variablesOf(server: ServerDefinition): Variable[] {
  const services = servicesOf(server);
  const settings = Object.entries(EVERYDAY_SETTINGS).map(([name, title]) => ({
    name,
    title,
    description: SETTINGS[name as keyof typeof EVERYDAY_SETTINGS],
    isSecret: false,
  }));
  return [...services.flatMap(keyOf), ...settings, ...services.map(addressOf)];
}
