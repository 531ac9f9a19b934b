// How the host, a SQL cell and the loader speak of loading. Neither code ever reaches a caller.

export const LOADER = "sqlite-load";
/** From a SQL cell: the table whose `TableSpec` is this error's message must be loaded first. */
export const NOT_LOADED = "not_loaded";
/** From the loader: the cache cannot be written, so the SQL cell must load the table for itself. */
export const NO_CACHE = "no_cache";
