// The least that saving a download can be: a URL streamed to a file, which is then flushed to the disk.
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { get } from "node:http";
import { pipeline } from "node:stream/promises";

const [url, path] = process.argv.slice(2);
const [response] = await once(get(url), "response");
// With the default buffer it would be slower than the server that it is the yardstick for.
await pipeline(response, createWriteStream(path, { flush: true, highWaterMark: 2 ** 20 }));
process.stdout.write("saved\n");
// It stays until its memory has been read.
process.stdin.resume();
