import { constants, type DatabaseSync } from "node:sqlite";

/** These read whatever their argument is. */
const LOOKUPS = new Set(
  ("table_info table_xinfo table_list index_list index_info index_xinfo foreign_key_list foreign_key_check " +
    "integrity_check quick_check").split(" "),
);
/** These read when given no argument. */
const SETTINGS = new Set(
  ("analysis_limit application_id auto_vacuum automatic_index busy_timeout cache_size cache_spill cell_size_check " +
    "checkpoint_fullfsync collation_list compile_options data_version database_list defer_foreign_keys encoding " +
    "foreign_keys freelist_count fullfsync function_list hard_heap_limit ignore_check_constraints journal_mode " +
    "journal_size_limit legacy_alter_table locking_mode max_page_count mmap_size module_list page_count page_size " +
    "pragma_list query_only read_uncommitted recursive_triggers reverse_unordered_selects schema_version " +
    "secure_delete soft_heap_limit synchronous temp_store threads trusted_schema user_version wal_autocheckpoint " +
    "writable_schema").split(" "),
);
const { SQLITE_OK, SQLITE_DENY } = constants;

export function allowsReading(action: number, first: string | null, second: string | null): boolean {
  switch (action) {
    case constants.SQLITE_SELECT:
    case constants.SQLITE_READ:
    case constants.SQLITE_RECURSIVE:
      return true;
    case constants.SQLITE_FUNCTION:
      return second !== "load_extension" && second !== "fts3_tokenizer";
    case constants.SQLITE_PRAGMA:
      return LOOKUPS.has(first!.toLowerCase()) || (second === null && SETTINGS.has(first!.toLowerCase()));
    // Opening a virtual table prepares such statements and never runs them.
    case constants.SQLITE_INSERT:
    case constants.SQLITE_UPDATE:
    case constants.SQLITE_DELETE:
      return /^sqlite_master$|_(node|rowid|parent)$/.test(first!);
    default:
      return false;
  }
}

export type Rule = (action: number, first: string | null, second: string | null, schema: string | null) => boolean;

const rules = new WeakMap<DatabaseSync, Rule | undefined>();

/**
 * Runs `work` with SQLite itself refusing what `rule` does not allow. Some PRAGMAs act while they are prepared, so that
 * too. Setting an authorizer makes every statement of the connection prepare again, so later calls only swap the rule.
 */
export function authorizing<T>(db: DatabaseSync, rule: Rule, work: () => T): T {
  if (!rules.has(db)) {
    db.setAuthorizer((action, first, second, schema) =>
      rules.get(db)?.(action, first, second, schema) === false ? SQLITE_DENY : SQLITE_OK
    );
  }
  const outer = rules.get(db);
  rules.set(db, rule);
  try {
    return work();
  } finally {
    rules.set(db, outer);
  }
}
