/** How the reader counts along a row. */
export interface Ruler {
  /** What one position is called, such as "rank". Its plural takes an s. */
  unit: string;
  /** The cells in one position: 2 for a field and its value, 1/8 for a bit. */
  cellsEach?: number;
  /** The cells before position 0, such as a skiplist's head. */
  skipped?: number;
  /** How many cells make a good window in so many pixels. By default, as many as the row shows at rest. */
  fits?(width: number): number;
}
