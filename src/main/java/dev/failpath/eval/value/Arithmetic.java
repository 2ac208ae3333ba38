package dev.failpath.eval.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Computes as Terraform does, in binary floating point. A number is kept as the shortest decimal that rounds to it,
 * which is what Terraform prints and compares.
 */
public final class Arithmetic {
    /** A whole number with at most this many digits is exact at every precision. */
    private static final int EXACT_DIGITS = 18;

    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    private static final int FRACTION_WEIGHT = 1000;

    private Arithmetic() {}

    /** The work to charge for computing with a number. All but small whole numbers are rounded in binary, which is slow. */
    public static int costOf(Value operand) {
        return operand instanceof Value.Num number && number.value().scale() != 0 ? FRACTION_WEIGHT : 0;
    }

    /** The value of a number that is written out in an expression or a string. */
    public static Value.Num parsed(BigDecimal written) {
        Value.Num number = new Value.Num(written);
        return written.precision() <= EXACT_DIGITS ? number : shortest(exact(number), number.bits());
    }

    public static Value.Num apply(String operator, Value.Num left, Value.Num right) {
        boolean scales = operator.equals("*") || operator.equals("/");
        boolean givesNegativeZero = scales
                && left.value().signum() * right.value().signum() == 0
                && left.value().signum() + right.value().signum() < 0;
        // Terraform has an infinity and a `-0`, which BigDecimal cannot hold.
        if (givesNegativeZero || (right.value().signum() == 0 && (operator.equals("/") || operator.equals("%")))) {
            throw EvalException.notKnown();
        }
        if (operator.equals("%")) {
            return remainder(left, right);
        }
        int bits = Math.max(left.bits(), right.bits());
        if (operator.equals("/")) {
            return shortest(rounded(exact(left), exact(right), bits), bits);
        }
        BigDecimal result =
                switch (operator) {
                    case "+" -> exact(left).add(exact(right));
                    case "-" -> exact(left).subtract(exact(right));
                    default -> exact(left).multiply(exact(right));
                };
        if (isSmallInteger(result)) {
            return new Value.Num(result, bits, Type.NUMBER);
        }
        // Terraform gives a product as many bits as it needs, and later operations would depend on that precision.
        if (scales && bits < Value.Num.PARSED_BITS) {
            throw EvalException.notKnown();
        }
        return shortest(rounded(result, BigDecimal.ONE, bits), bits);
    }

    public static int compare(Value.Num left, Value.Num right) {
        return left.bits() == right.bits()
                ? left.value().compareTo(right.value())
                : exact(left).compareTo(exact(right));
    }

    public static Value.Num whole(Value.Num number, RoundingMode mode) {
        return new Value.Num(number.value().setScale(0, mode), number.bits(), Type.NUMBER);
    }

    /**
     * Implements {@code %}. With a fraction such as 0.1 the result is unknown, because it depends on how each part of
     * Terraform's formula rounds.
     */
    private static Value.Num remainder(Value.Num left, Value.Num right) {
        if (exact(left).precision() > EXACT_DIGITS || exact(right).precision() > EXACT_DIGITS) {
            throw EvalException.notKnown();
        }
        return new Value.Num(left.value().remainder(right.value()), left.bits(), Type.NUMBER);
    }

    /** The exact value of the binary number that Terraform holds, which for {@code 0.1} is not quite 0.1. */
    public static BigDecimal exact(Value.Num number) {
        return isSmallInteger(number.value()) ? number.value() : rounded(number.value(), BigDecimal.ONE, number.bits());
    }

    private static boolean isSmallInteger(BigDecimal number) {
        return number.scale() == 0 && number.precision() <= EXACT_DIGITS;
    }

    /** The quotient, rounded to a binary number with {@code bits} significant bits. */
    private static BigDecimal rounded(BigDecimal dividend, BigDecimal divisor, int bits) {
        int scale = Math.max(dividend.scale(), divisor.scale());
        BigInteger top = dividend.setScale(scale).unscaledValue().abs();
        BigInteger bottom = divisor.setScale(scale).unscaledValue().abs();
        int shift = bits - top.bitLength() + bottom.bitLength();
        if (top.shiftLeft(shift).divide(bottom).bitLength() > bits) {
            shift--;
        }
        BigDecimal unit = shift < 0
                ? TWO.pow(-shift)
                : new BigDecimal(BigInteger.valueOf(5).pow(shift), shift);
        return dividend.divide(divisor.multiply(unit), 0, RoundingMode.HALF_EVEN)
                .multiply(unit)
                .stripTrailingZeros();
    }

    private static Value.Num shortest(BigDecimal exact, int bits) {
        int fewest = 1;
        int enough = Math.min(exact.precision(), bits);
        while (fewest < enough) {
            int digits = (fewest + enough) / 2;
            if (rounded(inDigits(exact, digits), BigDecimal.ONE, bits).compareTo(exact) == 0) {
                enough = digits;
            } else {
                fewest = digits + 1;
            }
        }
        BigDecimal decimal = inDigits(exact, enough);
        boolean isShort = decimal.scale() < 0 && decimal.scale() > -EXACT_DIGITS;
        return new Value.Num(isShort ? decimal.setScale(0) : decimal, bits, Type.NUMBER);
    }

    private static BigDecimal inDigits(BigDecimal number, int digits) {
        return number.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }
}
