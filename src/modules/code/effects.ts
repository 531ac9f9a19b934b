// Side effects follow from what a name resolves to outside the project, so an alias counts and a namesake does not.

type Rules = [effect: string, pattern: RegExp][];

/** Each pattern is tried on a dotted name that starts with the package or the global. The first match wins. */
const RULES: Record<string, Rules> = {
  typescript: [
    [
      "file_write",
      /^(fs|fs-extra|graceful-fs|Deno|Bun)\b.*\.(write|append|mk|make|rm|remove|unlink|rename|copy|cp|move)/,
    ],
    ["file_write", /^(fs|fs-extra|graceful-fs|Deno)\b.*\.(truncate|ch(mod|own)|(sym)?link|createWrite|output|ensure)/],
    [
      "file_read",
      /^(fs|fs-extra|graceful-fs|Deno)\b.*\.(read|open|l?stat|exists|access|real[pP]|createRead|watch|glob)/,
    ],
    ["network", /^(fetch|WebSocket|XMLHttpRequest|EventSource|navigator\.sendBeacon|Deno\.(connect|listen|serve)\w*)$/],
    ["network", /^(https?|http2|net|tls|dgram|dns)\b.*\.(request|get|connect|create|lookup|resolve)/],
    ["network", /^(axios|got|ky|undici|node-fetch|superagent|ws)(\.|$)/],
    ["console", /^(console\.|(process|Deno)\.std(out|err)\.)/],
    ["process", /^(process\.|child_process\.|execa(\.|$)|Deno\.(Command|exit|env|kill|chdir)|Bun\.spawn)/],
    ["storage", /^(localStorage|sessionStorage|indexedDB|caches|document\.cookie)(\.|$)/],
    ["dom", /^((document|location|history)\.|(alert|confirm)$)/],
  ],
  python: [
    ["console", /^(print|input|pprint\.pprint|sys\.std(out|err)\..*|logging\.(debug|info|warning|error|exception))$/],
    ["file_write", /^(shutil\.(copy|move|rm)|os\.(remove|unlink|rename|replace|mkdir|makedirs|rmdir|chmod))/],
    ["file_write", /^pathlib\.Path\.(write_|mkdir|unlink|touch|rename)/],
    ["file_read", /^(os\.(listdir|scandir|walk|stat|path\.(exists|isfile|isdir))|glob\.|pathlib\.Path\.read_)/],
    ["network", /^((requests|httpx)\.(get|post|put|patch|delete|head|request)$|aiohttp\.Client|urllib\.request\.urlo)/],
    ["network", /^(socket\.(socket|create_)|http\.client\.HTTPS?Connection|smtplib\.SMTP)/],
    ["process", /^(subprocess\.|sys\.exit|os\.(system|exec|fork|kill|popen|environ|getenv))/],
  ],
  go: [
    ["console", /^(fmt\.Print|log\.(Print|Fatal|Panic)|print(ln)?$|os\.Std(out|err))/],
    ["file_write", /^(os|io\/ioutil)\.(WriteFile|Create|Mkdir|Remove|Rename|Chmod|Truncate)/],
    ["file_read", /^(os|io\/ioutil)\.(ReadFile|ReadDir|Open|L?[sS]tat)/],
    ["network", /^(net\.(Dial|Listen)|net\/http\.(Get|Post|Head|ListenAndServe|Client\.|DefaultClient))/],
    ["process", /^(os\/exec\.|os\.(Exit|Getenv|Setenv|LookupEnv))/],
  ],
  rust: [
    ["console", /^(e?print(ln)?|dbg|std\.io\.std(out|err))$/],
    ["file_write", /^(std|tokio)\.fs\.(write|create|remove|rename|copy|File\.create)/],
    ["file_read", /^(std|tokio)\.fs\.(read|metadata|File\.open)/],
    ["network", /^((std|tokio)\.net\.(Tcp|Udp)|(reqwest|ureq)\.)/],
    ["process", /^(std|tokio)\.(process\.|env\.(var|set_var|args))/],
  ],
  java: [
    ["console", /^System\.(out|err)\./],
    [
      "file_write",
      /^java\.(io\.File(Writer|OutputStream)|nio\.file\.Files\.(write|create|delete|move|copy|new\w*(Wr|Out)))/,
    ],
    ["file_read", /^java\.(io\.File(Reader|InputStream)|nio\.file\.Files\.(read|lines|list|walk|new\w*(Reader|In)))/],
    ["network", /^java\.net\.(\w*Socket|URL\.open|http\.HttpClient\.send)/],
    ["process", /^(ProcessBuilder|Runtime\.getRuntime|System\.(exit|getenv))/],
  ],
};

export function effectOf(language: string, external: string): string | undefined {
  const name = external.replace(/^(node:|(globalThis|window|self)\.)/, "").replace(/\.default(?=\.|$)/, "");
  return RULES[language].find(([, pattern]) => pattern.test(name))?.[0];
}

const RUNS_SQL = /^(sql|\$?(query|exec|prepare).*|run|all|get|each|raw|fetch.*)$/i;
const READS = /^\s*(select\s[^]*\bfrom\s|select\s+(\d|\w+\()|with\s+(recursive\s+)?\w+[^]*\bas\s*\()/i;
const WRITES =
  /^\s*((insert|replace)\s+(or\s+\w+\s+)?into|update\s+\S+\s+set|delete\s+from|(create|drop|alter)\s+(table|index|view))\s/i;

/** Database handles travel through parameters, where no import shows what they are, so the statement decides. */
export function sqlEffect(callee: string, text: string): string | undefined {
  if (!RUNS_SQL.test(callee)) return;
  const start = text.slice(0, 2000);
  return WRITES.test(start) ? "db_write" : READS.test(start) ? "db_read" : undefined;
}
