import { open } from "node:fs/promises";

/** A file's first bytes, or all of a shorter file. */
export async function readHead(path: string, bytes: number): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(bytes)).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}
