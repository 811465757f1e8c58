// What only a team deployment needs. It is imported on use, so that the embedded ledger's users load none of
// it.
export { Bucket, type BucketSettings } from "./files/bucket.ts";
export { S3Store } from "./files/s3-store.ts";
export { PostgresDatabase } from "./ledger/postgres.ts";
export { moveEmbeddedLedger } from "./move.ts";
