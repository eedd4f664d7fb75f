// Numbers as Java prints them. compat/java_text.cpp gives the same text.

/** Each float, and each midpoint between two, is a whole number of 10^-places. */
const places = 151;

/** The fewest digits that read back as a positive float, the nearest if there are two, and the power of the first. */
function shortestDigits(value: number): [digits: string, power: number] {
  const bits = new Uint32Array(Float32Array.of(value).buffer)[0];
  const exponent = Math.max(bits >>> 23, 1);
  const mantissa = bits - (exponent - 1) * 2 ** 23;
  const quarterGap = 2n ** BigInt(exponent - 1) * 5n ** BigInt(places);
  const exact = 4n * BigInt(mantissa) * quarterGap;
  // A midpoint reads as the even float, and the gap under a power of two is half that over it.
  const margin = BigInt(mantissa % 2);
  const least = exact - (mantissa === 2 ** 23 && exponent > 1 ? 1n : 2n) * quarterGap + margin;
  const most = exact + 2n * quarterGap - margin;

  let power = String(exact).length;
  while ((most / 10n ** BigInt(power)) * 10n ** BigInt(power) < least) --power;
  // A lone digit may lie on either side of a power of ten.
  power = Math.min(power, String(exact).length - 1);
  const unit = 10n ** BigInt(power);
  const under = exact / unit;
  const isOverNearer = 2n * (exact % unit) + (under % 2n) > unit;
  const digits = String(under * unit < least || (isOverNearer && (under + 1n) * unit <= most) ? under + 1n : under);
  return [digits.replace(/0+$/, ''), power + digits.length - 1 - places];
}

function withPointAfter(digits: string, whole: number): string {
  return `${digits.slice(0, whole).padEnd(whole, '0')}.${digits.slice(whole) || '0'}`;
}

/** Such as "1.0", "0.25" or "1.5E10". @internal */
export function javaText(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const [digits, power] = value === 0 ? ['0', 0] : shortestDigits(Math.abs(value));
  if (power < -3 || power >= 7) return `${sign}${withPointAfter(digits, 1)}E${power}`;
  return sign + (power < 0 ? `0.${'0'.repeat(-power - 1)}${digits}` : withPointAfter(digits, power + 1));
}
