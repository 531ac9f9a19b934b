/** The scanner's own tables in version 1 of the store. They hold nothing that a new scan could not make again. */
export const SCANNER_TABLES = ``;
