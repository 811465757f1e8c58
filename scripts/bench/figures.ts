/** One measured number. One without targets is there for comparison. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  must?: number;
  aim?: number;
  /** The targets are lower bounds. Default: upper ones. */
  isHigherBetter?: boolean;
}

export interface Measure {
  /** Why it cannot run here. */
  lacks?: string | undefined;
  /** Throws unless the work that it timed was really done. */
  run(): Promise<Figure[]>;
}

const NAME_WIDTH = 44;
const AMOUNT_WIDTH = 14;
const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** A figure that is not a number has missed too. */
export function isMissed(figure: Figure): boolean {
  return fallsShortOf(figure.must, figure);
}

function fallsShortOf(target: number | undefined, { value, isHigherBetter }: Figure): boolean {
  return target !== undefined && !(isHigherBetter ? value >= target : value <= target);
}

export function figureTable(figures: readonly Figure[]): string[] {
  const line = (name: string, amounts: string[], remark = ""): string =>
    `${name.padEnd(NAME_WIDTH)}${amounts.map((amount) => amount.padStart(AMOUNT_WIDTH)).join("")}  ${remark}`.trimEnd();
  return [
    line("", ["figure", "must reach", "aim"]),
    ...figures.map((figure) => {
      const { name, value, must, aim, unit } = figure;
      const amounts = [value, must, aim].map((amount) =>
        amount === undefined ? "" : `${NUMBER.format(amount)} ${unit}`,
      );
      return line(name, amounts, verdict(figure));
    }),
  ];
}

function verdict(figure: Figure): string {
  if (isMissed(figure)) return "MISSED";
  if (figure.must === undefined) return "";
  return fallsShortOf(figure.aim, figure) ? "met, short of the aim" : "met";
}
