import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export async function fileServer(answer = (_request, response) => response.end("served")) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.headers);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { requests, port, origin: `http://127.0.0.1:${port}` };
}
