import type { JOBS } from "./jobs.ts";

type Name = keyof typeof JOBS;
type Job<Of extends Name> = Parameters<(typeof JOBS)[Of]>[1];
type Result<Of extends Name> = ReturnType<(typeof JOBS)[Of]>;

export interface Request {
  module: WebAssembly.Module;
  name: Name;
  job: unknown;
}

export interface Answer<Type = unknown> {
  result?: Type;
  refusal?: string;
}

/** How long a job that is no longer wanted may hold up the next, before its worker is ended. */
const PATIENCE_MS = 250;

/** A worker for one kind of job, of which only the latest is wanted. */
export class Errand<Of extends Name> {
  private worker: Worker | undefined;
  private wanted: { job: Job<Of>; done: (answer: Answer<Result<Of>>) => void } | undefined;
  private running: typeof this.wanted;
  private timer: number | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly name: Of,
  ) {}

  /** Calls `done` with the answer, unless another job or `cancel` comes first. */
  run(job: Job<Of>, done: (answer: Answer<Result<Of>>) => void): void {
    this.cancel();
    this.wanted = { job, done };
    if (!this.running) this.start();
  }

  cancel(): void {
    this.wanted = undefined;
    if (this.running) this.timer ??= window.setTimeout(() => this.abandon({}), PATIENCE_MS);
  }

  private start(): void {
    this.running = this.wanted;
    if (!this.running) return;
    if (!this.worker) {
      this.worker = new Worker("worker.js", { type: "module" });
      this.worker.onmessage = ({ data }) => this.finish(data);
      this.worker.onerror = () =>
        this.abandon({ refusal: "The generator did not load. Check the connection, and reload." });
    }
    const request: Request = { module: this.module, name: this.name, job: this.running.job };
    this.worker.postMessage(request);
  }

  private abandon(answer: Answer<Result<Of>>): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.finish(answer);
  }

  private finish(answer: Answer<Result<Of>>): void {
    const { running, wanted } = this;
    clearTimeout(this.timer);
    this.timer = this.running = undefined;
    if (running === wanted) wanted?.done(answer);
    else this.start();
  }
}
