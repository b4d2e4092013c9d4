// A socket's `_handle`: its channel, with the settings of TCP.
import { Channel } from "../system/channel.ts";
import { SocketOption } from "../system/sockets.ts";

/** What Node asks of the system unless it is told otherwise. */
const PROBE_SECONDS = 1;
const PROBE_COUNT = 10;

export class SocketHandle extends Channel {
  setNoDelay(isEnabled: boolean): void {
    $setSocketOption(this.fd, SocketOption.NoDelay, +isEnabled);
  }

  /** The times are in seconds. A delay of 0 leaves the system's. */
  setKeepAlive(isEnabled: boolean, delay: int, interval?: int, count?: int): void {
    $setSocketOption(this.fd, SocketOption.KeepAlive, +isEnabled);
    if (!isEnabled) return;
    if (delay > 0) $setSocketOption(this.fd, SocketOption.KeepAliveDelay, delay);
    if (delay > 0 || interval) $setSocketOption(this.fd, SocketOption.KeepAliveInterval, interval || PROBE_SECONDS);
    if (delay > 0 || count) $setSocketOption(this.fd, SocketOption.KeepAliveCount, count! | 0 || PROBE_COUNT);
  }

  override close(onClosed: () => void = () => {}): void {
    super.close(onClosed);
  }
}
