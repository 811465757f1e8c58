export { openRouterProviders as providers } from "../deprecated.ts";
