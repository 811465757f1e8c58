// What only a team deployment needs. It is imported on use, so that the embedded ledger's users load none of it.
export { PostgresDatabase } from "./ledger/postgres.ts";
