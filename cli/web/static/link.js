// The WebSocket to one table. It comes back by itself, and pairs each request with its answer.

import { language } from "./words.js";

const PATIENCE = 6000; // A phone that has slept keeps a socket which looks open and is dead.
const HEARTBEAT = 15000;

export class Link {
  /** `on` has a handler for each type of message, and `lost`. */
  constructor(table, token, on) {
    Object.assign(this, { table, token, on, requests: new Map(), sent: 0, failures: 0 });
    this.open();
    const check = () => this.request({ type: "ping" });
    setInterval(check, HEARTBEAT);
    document.addEventListener("visibilitychange", check);
    addEventListener("online", check);
  }

  open() {
    const socket = (this.socket = new WebSocket(`ws://${location.host}/t/${this.table}/socket`));
    const hello = { type: "hello", token: this.token(), lang: language.code, holds: true };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.failures = 0;
      this.dismissed ||= message.type === "dismissed";
      if (message.type === "answer") this.requests.get(message.id)?.(message);
      else this.on[message.type](message);
    };
  }

  drop() {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    for (const settle of this.requests.values()) settle({ verdict: "lost" });
    if (this.dismissed) return;
    this.on.lost();
    setTimeout(() => this.open(), Math.min(250 * 2 ** this.failures++, 3000));
  }

  /** Resolves to the answer. A request is never sent again: the table may have moved on. */
  request(message) {
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.resolve({ verdict: "lost" });
    const id = ++this.sent;
    this.socket.send(JSON.stringify({ ...message, id }));
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.drop(), PATIENCE);
      this.requests.set(id, (answer) => {
        clearTimeout(timer);
        this.requests.delete(id);
        resolve(answer);
      });
    });
  }
}
