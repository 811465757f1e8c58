import { type Content, serveContent } from "./content.ts";
import type { Origin } from "./origin.ts";
import { text } from "./reply.ts";
import { route } from "./routes.ts";

/** A CDN on an origin of its own, which no key should ever reach. Its route is "download". */
export class FileHost {
  readonly url: string;
  readonly #files = new Map<string, Content>();
  readonly #removed = new Set<string>();
  #signature = 1;
  #expiredStatus = 403;

  constructor(origin: Origin) {
    this.url = origin.url;
    origin.serve({
      error: (status, message) => text(message, status),
      routes: [
        route("download", "GET /files/*name", (request) => {
          const name = request.params.name ?? "";
          const content = this.#files.get(name);
          if (!content || this.#removed.has(name)) return text("No such file", 404);
          const fresh = request.query.get("signature") === String(this.#signature);
          return fresh ? serveContent(request, content) : text("The link has expired", this.#expiredStatus);
        }),
      ],
    });
  }

  /** Hosts the content and returns a fresh link to it. */
  link(name: string, content: Content): string {
    this.#files.set(name, content);
    return `${this.url}/files/${name}?signature=${this.#signature}`;
  }

  /** Every link given out so far stops working. Later ones work. */
  expireLinks(status = 403): void {
    this.#signature++;
    this.#expiredStatus = status;
  }

  /** The named file, or every file linked so far, answers 404 for good, also through a fresh link. */
  remove(name?: string): void {
    for (const each of name === undefined ? this.#files.keys() : [name]) this.#removed.add(each);
  }
}
