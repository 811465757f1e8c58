export { minimaxProviders as providers } from "../deprecated.ts";
