// Shows the server's changes one after another, each event for as long as it needs to be taken in.

const GLANCE = 3000; // At a hold that does not wait for this player.

/** A hold without words gives way to the next, if nothing is moved before that. */
function holds(events, at) {
  const { hold, text } = events[at];
  const next = events.slice(at + 1).find((one) => one.hold || ["move", "roll"].includes(one.event));
  return !!hold && (!!text || !next?.hold);
}

export class Pace {
  constructor(play) {
    Object.assign(this, { play, queue: [], goOn: null, wentOn: null });
  }

  get isShowing() {
    return this.queue.length > 0;
  }

  /** No one may start a race late for watching what came before it. */
  get isBehind() {
    return (
      document.hidden ||
      this.queue.length > 2 ||
      this.queue.slice(1).some((next) => next.for === "race")
    );
  }

  get isAwaited() {
    return this.play.held.includes(this.play.game.seat);
  }

  async add(change) {
    this.queue.push(change);
    if (this.isBehind) this.wake?.();
    if (this.queue.length > 1) return;
    while (this.queue.length && !this.stopped) {
      await this.show(this.queue[0]);
      this.queue.shift();
    }
  }

  stop() {
    this.stopped = true;
  }

  async show(change) {
    const { play } = this;
    const { events, round } = change;
    const midRace = change.for === "race" && round === play.state.round;
    play.leave(change);
    for (const [at, event] of events.entries()) {
      play.news.note(event);
      let time = play.scenes.show(event, events[at + 1]) + (event.rest ?? 0) * 1000;
      if (holds(events, at) && this.isAwaited && this.queue.length === 1) {
        await new Promise((goOn) => play.draw((this.goOn = goOn)));
        this.goOn = null;
        play.news.release();
        if (!events.slice(at + 1).some(({ hold }) => hold)) this.tell(round);
        time = 0;
      } else if (holds(events, at)) time = GLANCE;
      if (time && !midRace && !this.isBehind)
        await new Promise((wake) => setTimeout((this.wake = wake), time / this.queue.length));
      if (this.stopped) return;
    }
    play.settle(change);
  }

  tell(round) {
    this.wentOn = round;
    this.play.visit.goOn(round);
    this.play.draw();
  }

  /** The table goes on without a player who takes too long. */
  check() {
    if (!this.isAwaited) this.goOn?.();
  }
}
