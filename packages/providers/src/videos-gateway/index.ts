export { gatewayProviders as providers } from "../deprecated.ts";
