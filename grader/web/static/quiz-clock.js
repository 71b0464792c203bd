// The server's time, and a countdown to an attempt's end. The server alone decides when that is.

const MINUTE_MS = 60000;
const SHOWN_WITHIN_MS = 6 * 60 * MINUTE_MS;
const ANNOUNCED_MINUTES = [1, 5, 10, 30];
const byId = (id) => document.getElementById(id);

export class Clock {
  #ahead = 0;
  #ends = null;
  #hidden = false;
  #lastLeft = 0;

  constructor(now, ends, onTimeUp) {
    this.onTimeUp = onTimeUp;
    this.set(now, ends);
    byId("hide-timer")?.addEventListener("click", (event) => {
      this.#hidden = !this.#hidden;
      event.target.textContent = this.#hidden ? "Show timer" : "Hide timer";
      this.#tick();
    });
    setInterval(() => this.#tick(), 250);
  }

  get now() {
    return Date.now() + this.#ahead;
  }

  get isUp() {
    return Boolean(this.#ends) && this.#ends <= this.now;
  }

  set(now, ends) {
    if (this.#ends && ends !== this.#ends && byId("ends")) {
      byId("announcer").textContent = byId("ends").textContent = "Your time has been changed.";
    }
    this.#ahead = now - Date.now();
    this.#ends = ends;
    this.#draw();
  }

  #tick() {
    this.#draw();
    if (this.isUp) this.onTimeUp();
  }

  // A screen reader is told of a few moments only: a timer is not a live region.
  #draw() {
    const timer = byId("timer");
    if (!timer) return;
    const left = this.#ends ? Math.max(this.#ends - this.now, 0) : Infinity;
    byId("hide-timer").hidden = left > SHOWN_WITHIN_MS;
    timer.hidden = left > SHOWN_WITHIN_MS || (this.#hidden && left > MINUTE_MS);
    if (left <= SHOWN_WITHIN_MS) {
      const digits = new Date(Math.ceil(left / 1000) * 1000).toISOString().slice(11, 19);
      timer.textContent = digits.replace(/^0(0:0?)?/, "");
      timer.className = left <= MINUTE_MS ? "is-bad" : left <= 5 * MINUTE_MS ? "is-partial" : "";
    }
    const passed = (minutes) => left <= minutes * MINUTE_MS && minutes * MINUTE_MS < this.#lastLeft;
    const minutes = ANNOUNCED_MINUTES.find(passed);
    if (minutes) byId("announcer").textContent = `${minutes} minute${minutes > 1 ? "s" : ""} left.`;
    this.#lastLeft = left;
  }
}
