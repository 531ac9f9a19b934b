export const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SCHEMAS = "http://schemas.openxmlformats.org";
export const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;

const SPECIAL = /[&<>"]|_(?=x[\da-f]{4})|[^\t\n -\ufffd]/gi;

/** For text and attributes. A workbook spells what XML cannot hold as `_x0000_`. */
export function escape(text: string): string {
  return text.replace(SPECIAL, (mark) => {
    const code = mark.charCodeAt(0);
    return '&<>"'.includes(mark) ? `&#${code};` : `_x${code.toString(16).toUpperCase().padStart(4, "0")}_`;
  });
}
