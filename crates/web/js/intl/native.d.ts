/** A pattern for each plural category, and for exactly one under '1'. */
type PluralForms = Record<string, string>;

/** A piece of formatted text, as `formatToParts` gives it. */
interface TextPart {
  type: string;
  value: string;
  unit?: string;
  source?: string;
}

interface NumberSymbols {
  numberingSystem: string;
  digits: string[];
  decimal: string;
  group: string;
  minus: string;
  plus: string;
  approximately: string;
  primaryGroup: number;
  secondaryGroup: number;
  minimumGrouping: number;
  percent: string;
  signedPercent: string;
}

interface CurrencyData {
  fractionDigits: number;
  symbol: string | null;
  narrowSymbol: string | null;
  displayName: string | null;
  names: PluralForms | null;
  namePatterns: PluralForms;
  standard: [string, string | null];
  accounting: [string, string | null];
}

/** Crate `intl` documents each of these. */
interface Native {
  intlCanonicalize(tag: string): string | null;
  intlMaximize(tag: string): string;
  intlMinimize(tag: string): string;
  intlIsSupported(tag: string): boolean;
  intlIsRightToLeft(tag: string): boolean;
  intlWeekInfo(tag: string): { firstDay: number; weekend: number[] };
  intlDisplayName(tag: string, kind: string, short: boolean, code: string): string | null;
  intlSymbols(tag: string, system: string): NumberSymbols;
  intlCurrency(tag: string, code: string): CurrencyData;
  intlCurrencies(): string[];
  intlCompact(tag: string, long: boolean): { magnitude: number; exponent: number; patterns: PluralForms }[];
  intlUnit(tag: string, unit: string, width: string): PluralForms | null;
  intlPerUnit(tag: string, width: string): string | null;
  intlRelativeTime(
    tag: string,
    unit: string,
    width: string,
  ): { words: (string | null)[]; past: PluralForms; future: PluralForms } | null;
  intlPlural(tag: string, ordinal: boolean, number: string): string | null;
  intlPluralCategories(tag: string, ordinal: boolean): string[];
  intlPluralRange(tag: string, start: string, end: string): string;
  intlMonths(tag: string, width: string): string[];
  intlWeekdays(tag: string, width: string): string[];
  intlEras(tag: string, width: string): string[];
  intlDayPeriods(tag: string, width: string): string[];
  intlPatterns(tag: string, fields: string): string[][];
  intlRangePatterns(tag: string, fields: string): (string | null)[][];
  intlGlue(tag: string, kind: string): string;
  intlRangeGlue(tag: string): string;
  intlZone(id: string): string | null;
  intlZones(): string[];
  intlZoneOffset(id: string, seconds: number): number | null;
  intlZoneName(tag: string, id: string, style: string, seconds: number, offset: number): string;
  intlCollator(settings: { tag: string; sensitivity: string; ignorePunctuation: boolean }): number | null;
  intlCompare(collator: number, left: string, right: string): number;
  intlJoin(tag: string, kind: string, width: string, items: string[]): string;
  intlSegment(text: string, granularity: string): [number, boolean][];
  intlChangeCase(tag: string, text: string, upper: boolean): string;
}
