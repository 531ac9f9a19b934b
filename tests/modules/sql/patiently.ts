/**
 * Runs a test that needs a short deadline, given in seconds. A deadline counts a cell's start too, so where a busy
 * machine makes the wrong call miss it, the test runs again with a longer one.
 */
export async function patiently(test) {
  for (const seconds of [1, 4]) {
    try {
      return await test(seconds);
    } catch (error) {
      if (!/timeout|deadline/.test(error.message)) throw error;
    }
  }
  await test(20);
}
