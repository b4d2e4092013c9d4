// An HTTP server that keeps notes in memory: PUT a body at any path, then GET or DELETE it.
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";

const MAX_NOTE_BYTES = 1 << 20;
const notes = new Map<string, Buffer>();

async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_NOTE_BYTES) chunks.push(chunk);
  }
  return size <= MAX_NOTE_BYTES ? Buffer.concat(chunks) : undefined;
}

async function answer(request: IncomingMessage): Promise<[status: number, body?: Buffer]> {
  const path = request.url!;
  if (request.method === "GET") return notes.has(path) ? [200, notes.get(path)] : [404];
  if (request.method === "DELETE") return [notes.delete(path) ? 204 : 404];
  if (request.method !== "PUT") return [405];
  const body = await readBody(request);
  if (!body) return [413];
  notes.set(path, body);
  return [204];
}

const server = createServer((request, response) => {
  answer(request).then(
    ([status, body]) => response.writeHead(status, { "content-type": "text/plain" }).end(body),
    () => response.destroy(),
  );
});
server.listen(Number(process.argv[2] ?? 8080), "127.0.0.1", () => {
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
