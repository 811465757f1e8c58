import { open } from "node:fs/promises";

export interface FileHead {
  path: string;
  /** Its first bytes, or all of a shorter file. */
  head: Buffer;
  /** The whole file's size. */
  bytes: number;
}

export async function readHead(path: string, most: number): Promise<FileHead> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(size, most)));
    return { path, head: buffer.subarray(0, bytesRead), bytes: size };
  } finally {
    await file.close();
  }
}
