// Rewrites numbers of other scripts in ASCII digits.

const HAN_DIGITS = "〇一二三四五六七八九";
/** Only before a unit, and not the numeral that names a weekday, as in 星期五. */
const HAN_NUMBER = /(?<!星期|[周週])[〇零一二两兩三四五六七八九十]+(?=[年月日号號点點时時分秒])/g;

/** Arabic, Persian and Thai digits. Each set starts at a multiple of 16. */
export function fromEasternDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹๐-๙]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** Digit by digit, as in 二〇二五, or with a ten, as in 二十五. */
export function fromHanNumerals(text: string): string {
  return text.replace(HAN_NUMBER, (number) => {
    const digits = number.replaceAll("零", "〇").replace(/[两兩]/g, "二")
      .replace(/[^十]/g, (digit) => String(HAN_DIGITS.indexOf(digit)));
    return digits.replace(/^(\d?)十(\d?)$/, (_, tens, ones) => (tens || "1") + (ones || "0"));
  });
}
