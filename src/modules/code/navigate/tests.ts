// What the usual test runners take for a test.

const TEST_NAME =
  /[._-](test|spec|test-d|cy|e2e)\.\w+$|(^|\/)(test[_-][^/]*|tests?\.\w+)$|[a-z\d](Tests?|Spec|IT)\.\w+$/;
const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|e2e)\//;
const NEVER_RUN = /(^|\/)(conftest\.py|__init__\.py)$|(^|\/)(_*fixtures_*|testdata)\//;

/** Tests, and what only helps them. */
export function isTestCode(file: string): boolean {
  return TEST_NAME.test(file) || TEST_FOLDER.test(file) || NEVER_RUN.test(file) && !file.endsWith("__init__.py");
}

/** Among tests, a file with a plain name is one too, unless others import it. */
export function isTestFile(file: string, isImported: () => boolean): boolean {
  return !NEVER_RUN.test(file) && (TEST_NAME.test(file) || (TEST_FOLDER.test(file) && !isImported()));
}

/** Rust keeps tests in a module of the file that they test. */
export function isInlineTest(id: string): boolean {
  return /\.rs:(.*\.)?tests?\./.test(id);
}
