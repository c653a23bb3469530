const MAX_KEPT = 500;

/** What was submitted before, to walk through with the arrow keys. */
export class History {
  private readonly past: string[] = [];
  /** How many texts back the input is showing; 0 is the draft. */
  private depth = 0;
  private draft = "";

  add(text: string): void {
    if (this.past.at(-1) !== text) this.past.push(text);
    if (this.past.length > MAX_KEPT) this.past.shift();
    this.depth = 0;
  }

  /** Whether `text` is the one last recalled, unedited. */
  isShowing(text: string): boolean {
    return this.depth > 0 && this.past.at(-this.depth) === text;
  }

  older(current: string): string | undefined {
    if (this.depth === this.past.length) return undefined;
    if (!this.isShowing(current)) this.draft = current;
    this.depth += 1;
    return this.past.at(-this.depth);
  }

  newer(): string | undefined {
    if (this.depth === 0) return undefined;
    this.depth -= 1;
    return this.depth === 0 ? this.draft : this.past.at(-this.depth);
  }
}
