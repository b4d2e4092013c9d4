// A worker of a cluster. It asks the primary for each socket that it would bind.
import { exit } from "../../host/process/exit.ts";
import { process } from "../../host/process/process.ts";
import { closeDescriptor } from "../system/calls.ts";
import { type Binding, type Sharer, sharing } from "../system/sharing.ts";
import { ownAddress } from "../system/sockets.ts";
import { cluster, Line, Worker, type WorkerProcess } from "./state.ts";

/** By key. Undefined until the primary has answered. */
const sharers = new Map<string, Sharer | undefined>();

/** Each worker's first socket on port 0 is one and the same, and so is each one's second. */
function keyFor({ endpoint, backlog }: Binding): string {
  for (let index = 0; ; index++) {
    const key = `${backlog === undefined ? "udp" : "tcp"} ${endpoint.address} ${endpoint.port} ${index}`;
    if (!sharers.has(key)) return key;
  }
}

function describe({ endpoint, backlog, options }: Binding, fd: int): object {
  const version = endpoint.address.includes(":") ? 6 : 4;
  if (endpoint.port === undefined) return { addressType: -1, address: endpoint.address, port: -1, fd: undefined };
  const port = ownAddress(fd)?.port;
  if (backlog === undefined) return { addressType: `udp${version}`, address: endpoint.address, port, fd: undefined };
  return {
    addressType: options.host ? version : 4,
    address: options.host ? endpoint.address : null,
    port,
    fd: undefined,
  };
}

function share(line: Line, worker: Worker, binding: Binding, use: (fd: int) => Sharer | undefined): void {
  const key = keyFor(binding);
  const leave = (): void => {
    sharers.delete(key);
    line.tell({ act: "close", key });
  };
  sharers.set(key, undefined);
  line.ask({ act: "queryServer", key, binding }, ({ failure, dealsOut }, handle) => {
    if (!handle) sharers.delete(key);
    if (!handle) return void (failure && use(failure as int));
    const sharer = use(handle.fd);
    if (!sharer) return leave();
    sharers.set(key, sharer);
    sharer.join(!!dealsOut, leave);
    worker.state = "listening";
    line.tell({ act: "listening", info: describe(binding, handle.fd) });
  });
}

/** Closes the shared sockets, and then the channel. */
function withdraw(line: Line, worker: Worker, tellsPrimary: boolean): void {
  const hangUp = (): void => void (worker.isConnected() && worker.process.disconnect());
  let openCount = 1;
  const onClosed = (): void => {
    if (--openCount > 0) return;
    if (tellsPrimary) line.ask({ act: "exitedAfterDisconnect" }, hangUp);
    else hangUp();
  };
  worker.exitedAfterDisconnect = true;
  for (const sharer of sharers.values()) {
    if (sharer) openCount++;
    sharer?.close(onClosed);
  }
  onClosed();
}

export function becomeMember(): void {
  const peer = process() as unknown as WorkerProcess;
  const worker = new Worker({ id: Number($getVariable("NODE_UNIQUE_ID")), process: peer, state: "online" });
  $setVariable("NODE_UNIQUE_ID", undefined);
  const line: Line = new Line(peer, {
    disconnect: () => withdraw(line, worker, false),
    newconn({ key }, reply, handle) {
      const sharer = handle && sharers.get(key as string);
      reply({ accepted: !!sharer });
      if (sharer) sharer.accept!(handle.fd);
      else if (handle) closeDescriptor(handle.fd);
    },
  });
  sharing.bind = (binding, use) => share(line, worker, binding, use);
  Object.assign(cluster, { worker });
  peer.once("disconnect", () => {
    worker.emit("disconnect");
    if (!worker.exitedAfterDisconnect) exit(0);
  });
  Worker.prototype.disconnect = function (this: Worker): Worker {
    if (this.state === "disconnecting" || this.state === "destroying") return this;
    this.state = "disconnecting";
    withdraw(line, this, true);
    return this;
  };
  Worker.prototype.destroy = function (this: Worker): void {
    if (this.state === "destroying") return;
    this.exitedAfterDisconnect = true;
    if (!this.isConnected()) return exit(0);
    this.state = "destroying";
    line.ask({ act: "exitedAfterDisconnect" }, () => peer.connected && peer.disconnect());
    peer.once("disconnect", () => exit(0));
  };
  line.tell({ act: "online" });
}
