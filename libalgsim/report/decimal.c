#include "report/decimal.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */
static const uint64_t power_of_ten[] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000,
    100000000000, 1000000000000, 10000000000000, 100000000000000, 1000000000000000,
    10000000000000000, 100000000000000000, 1000000000000000000, 10000000000000000000U};
/* clang-format on */

#define EIGHT_ZEROS 0x3030303030303030U
enum { HUNDRED_MILLION = 100000000 };

/* One digit per byte, the first in the lowest. Each step halves every field at once, dividing by
 * multiplication. */
static inline uint64_t eight_digits(uint64_t number) {
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007FU;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000FU;
    return tens | (twos - 10 * tens) << 8;
}

static inline void put_digits(char *text, uint64_t digits) {
    digits |= EIGHT_ZEROS;
    memcpy(text, &digits, sizeof digits);
}

char *decimal_whole(char *text, uint64_t number) {
    if (number >= HUNDRED_MILLION) {
        text = decimal_whole(text, number / HUNDRED_MILLION);
        put_digits(text, eight_digits(number % HUNDRED_MILLION));
        return text + 8;
    }
    uint64_t digits = eight_digits(number);
    int leading_zeros = __builtin_ctzll(digits | 1ULL << 56) / 8;
    put_digits(text, digits >> 8 * leading_zeros);
    return text + 8 - leading_zeros;
}

static __attribute__((cold)) char *print_real(char *text, double number, int digits) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
    text += snprintf(text, DECIMAL_ROOM - 1, "%.*g", digits, number == 0 ? 0 : number);
    uselocale(before);
    freelocale(plain);
    return text;
}

/* mantissa x 2^-shift x 10^decimals, to the nearest and ties to even, without error. */
static inline uint64_t scale(uint64_t mantissa, int shift, int decimals) {
    unsigned __int128 product = (unsigned __int128)mantissa * power_of_ten[decimals];
    unsigned __int128 below_half = ((unsigned __int128)1 << (shift - 1)) - 1;
    return (uint64_t)((product + below_half + (product >> shift & 1)) >> shift);
}

/* `figures` has sixteen digits, of which `point` stand before the decimal point. */
static inline char *put_fixed(char *text, uint64_t figures, int point) {
    uint64_t high = eight_digits(figures / HUNDRED_MILLION);
    uint64_t low = eight_digits(figures % HUNDRED_MILLION);
    int length = low ? 16 - __builtin_clzll(low) / 8 : 8 - __builtin_clzll(high) / 8;
    if (point <= 0) {
        put_digits(text, 0);
        text[1] = '.';
        text += 2 - point;
    }
    put_digits(text, high);
    put_digits(text + 8, low);
    if (point <= 0) return text + length;
    if (length <= point) return text + point;
    unsigned __int128 fraction = ((unsigned __int128)low << 64 | high) >> 8 * point;
    text[point] = '.';
    put_digits(text + point + 1, (uint64_t)fraction);
    put_digits(text + point + 9, (uint64_t)(fraction >> 64));
    return text + length + 1;
}

char *decimal_real(char *text, double number, int digits) {
    if (number == 0) return decimal_whole(text, 0);
    double size = fabs(number);
    if (!(size >= 1e-4 && size < (double)(int64_t)(power_of_ten[digits] - 1)))
        return print_real(text, number, digits);
    if (number < 0) *text++ = '-';

    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    int exponent = (int)(bits >> 52) - 1023;
    uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | 1ULL << 52;
    /* 1233 / 4096 is log10(2), so this is the count of digits before the point, or one short. */
    int point = (exponent * 1233 >> 12) + 1;
    uint64_t figures = scale(mantissa, 52 - exponent, digits - point);
    if (figures >= power_of_ten[digits]) figures = scale(mantissa, 52 - exponent, digits - ++point);
    return put_fixed(text, figures * power_of_ten[16 - digits], point);
}
