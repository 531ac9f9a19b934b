// Stands in the bundle for the SDK's `_shims`, which would load Ajv, a tenth of start-up. The SDK needs it only to
// check schemas, and Holdall's call path does that itself.

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("The SDK's schema validator is not bundled");
  }
}

/** Only the SDK's own stdio transport reads this, and Holdall has its own. */
export const process = undefined;
