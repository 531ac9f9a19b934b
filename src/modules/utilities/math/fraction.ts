import { abs, exactRoot, gcd } from "./integers.ts";

/** An exact number, in lowest terms and with a positive `bottom`. */
export class Fraction {
  private constructor(readonly top: bigint, readonly bottom: bigint) {}

  static of(top: bigint, bottom = 1n): Fraction {
    const common = bottom < 0n ? -gcd(top, bottom) : gcd(top, bottom);
    return new Fraction(top / common, bottom / common);
  }

  get sign(): number {
    return this.top > 0n ? 1 : this.top < 0n ? -1 : 0;
  }

  get isWhole(): boolean {
    return this.bottom === 1n;
  }

  negated(): Fraction {
    return new Fraction(-this.top, this.bottom);
  }

  inverted(): Fraction {
    return new Fraction(BigInt(this.sign) * this.bottom, abs(this.top));
  }

  // Sums and products cancel before they multiply, since the gcd of two long numbers is the slow step.
  plus(other: Fraction): Fraction {
    const shared = gcd(this.bottom, other.bottom);
    const top = this.top * (other.bottom / shared) + other.top * (this.bottom / shared);
    const common = gcd(top, shared);
    return new Fraction(top / common, (this.bottom / shared) * (other.bottom / common));
  }

  times(other: Fraction): Fraction {
    const one = gcd(this.top, other.bottom);
    const two = gcd(other.top, this.bottom);
    return new Fraction((this.top / one) * (other.top / two), (this.bottom / two) * (other.bottom / one));
  }

  power(exponent: bigint): Fraction {
    if (exponent < 0n) return this.inverted().power(-exponent);
    return new Fraction(this.top ** exponent, this.bottom ** exponent);
  }

  /** The root of a fraction that is not negative, if that root is a fraction too. */
  root(degree: bigint): Fraction | undefined {
    const top = exactRoot(this.top, degree);
    const bottom = exactRoot(this.bottom, degree);
    return top === undefined || bottom === undefined ? undefined : new Fraction(top, bottom);
  }

  floor(): bigint {
    return this.top / this.bottom - (this.top < 0n && !this.isWhole ? 1n : 0n);
  }

  toString(): string {
    return `${this.top}/${this.bottom}`;
  }
}

export const ZERO = Fraction.of(0n);
export const HALF = Fraction.of(1n, 2n);
export const ONE = Fraction.of(1n);
export const TEN = Fraction.of(10n);
