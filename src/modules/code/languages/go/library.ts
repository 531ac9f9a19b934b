// What is known of Go's standard library: which of its functions are generic, and its best-known interfaces.
import type { Library } from "../../link/entities.ts";

/** A path whose first part has a dot. */
const OTHER_MODULE = /^[^/]*\.[^/]*\//;
/** Only a generic function can give the project's own types back. */
const GENERIC = /^((slices|maps|cmp|iter|unique|weak)\.|sync\.Once\w|errors\.AsType|reflect\.TypeAssert)/;
/** A package's own function, other than a constructor. A method is never generic. */
const MAY_BE_GENERIC = /\/[\w-]+(\.v\d+)?\.(?!New)\w+$/;
const CONVERSION = /^(string|error|byte|rune|bool|u?int\d*|float\d+|len|cap)$/;

/** The methods that a type most often has for a standard interface's sake, with their signatures. */
const STANDARD_METHODS: Record<string, string> = {
  Error: "()(string)",
  String: "()(string)",
  Read: "([]uint8)(int,error)",
  Write: "([]uint8)(int,error)",
  Close: "()(error)",
  Seek: "(int64,int)(int64,error)",
  ReadAt: "([]uint8,int64)(int,error)",
  WriteAt: "([]uint8,int64)(int,error)",
  Len: "()(int)",
  Less: "(int,int)(bool)",
  Swap: "(int,int)()",
  ServeHTTP: "(ResponseWriter,*Request)()",
  RoundTrip: "(*Request)(*Response,error)",
};
/** The standard library also looks for these, by reflection or through an interface with no name. */
const LOOKED_FOR = /^(GoString|Unwrap|(Unm|M)arshal(JSON|Text|Binary|XML|YAML))$/;

const STANDARD_INTERFACE = new RegExp(
  String
    .raw`^(error|io\.(Read|Writ|Seek|Clos)\w*er(At)?|fmt\.Stringer|sort\.Interface|hash\.Hash\w*|context\.Context|` +
    String
      .raw`(os|io/fs)\.(FileInfo|DirEntry)|io/fs\.(File|FS)|net\.(\w*(?<!TCP|UDP|IP|Unix)Conn|Listener|Addr|Error)|` +
    String.raw`net/http\.(Handler|ResponseWriter|RoundTripper|Flusher|Hijacker|File\w*))$`,
);

/** Whether the standard library may need a method to have this name. */
export const isAskedFor = (name: string, types?: string): boolean =>
  (types !== undefined && STANDARD_METHODS[name] === types) || LOOKED_FOR.test(name);

export const library: Library = {
  isPlain(name, isInstance) {
    if (isInstance || !name.includes(".")) return isInstance || CONVERSION.test(name);
    return !GENERIC.test(name) && !(OTHER_MODULE.test(name) && MAY_BE_GENERIC.test(name));
  },
  dispatch(type, method) {
    const isSure = STANDARD_INTERFACE.test(type);
    // Another module is not read, so any of its types may be an interface.
    if (!isSure && !OTHER_MODULE.test(type)) return;
    return {
      isSure,
      types: Object.hasOwn(STANDARD_METHODS, method) ? STANDARD_METHODS[method] : undefined,
      from: type.replace(/(\.[A-Z]\w*)+(\(\))?$/, ""),
    };
  },
};
