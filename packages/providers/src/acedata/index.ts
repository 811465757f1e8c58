import type { Provider } from "@longhaul/contracts";
import { acedataH3 } from "./h3.ts";
import { acedataHailuo } from "./hailuo.ts";
import { acedataSora } from "./sora.ts";

export { acedataH3, acedataHailuo, acedataSora };

export const providers: readonly Provider[] = [acedataHailuo, acedataH3, acedataSora];
