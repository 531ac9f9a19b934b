// The compiler's standard library. A cell cannot read the package's folder, so the files are embedded.
import es5 from "typescript/lib/lib.es5.d.ts" with { type: "text" };
import decorators from "typescript/lib/lib.decorators.d.ts" with { type: "text" };
import decoratorsLegacy from "typescript/lib/lib.decorators.legacy.d.ts" with { type: "text" };
import dom from "typescript/lib/lib.dom.d.ts" with { type: "text" };
import domAsynciterable from "typescript/lib/lib.dom.asynciterable.d.ts" with { type: "text" };
import domIterable from "typescript/lib/lib.dom.iterable.d.ts" with { type: "text" };
import es2015Collection from "typescript/lib/lib.es2015.collection.d.ts" with { type: "text" };
import es2015Core from "typescript/lib/lib.es2015.core.d.ts" with { type: "text" };
import es2015Generator from "typescript/lib/lib.es2015.generator.d.ts" with { type: "text" };
import es2015Iterable from "typescript/lib/lib.es2015.iterable.d.ts" with { type: "text" };
import es2015Promise from "typescript/lib/lib.es2015.promise.d.ts" with { type: "text" };
import es2015Proxy from "typescript/lib/lib.es2015.proxy.d.ts" with { type: "text" };
import es2015Reflect from "typescript/lib/lib.es2015.reflect.d.ts" with { type: "text" };
import es2015Symbol from "typescript/lib/lib.es2015.symbol.d.ts" with { type: "text" };
import es2015SymbolWellknown from "typescript/lib/lib.es2015.symbol.wellknown.d.ts" with { type: "text" };
import es2016ArrayInclude from "typescript/lib/lib.es2016.array.include.d.ts" with { type: "text" };
import es2016Intl from "typescript/lib/lib.es2016.intl.d.ts" with { type: "text" };
import es2017Arraybuffer from "typescript/lib/lib.es2017.arraybuffer.d.ts" with { type: "text" };
import es2017Date from "typescript/lib/lib.es2017.date.d.ts" with { type: "text" };
import es2017Intl from "typescript/lib/lib.es2017.intl.d.ts" with { type: "text" };
import es2017Object from "typescript/lib/lib.es2017.object.d.ts" with { type: "text" };
import es2017Sharedmemory from "typescript/lib/lib.es2017.sharedmemory.d.ts" with { type: "text" };
import es2017String from "typescript/lib/lib.es2017.string.d.ts" with { type: "text" };
import es2017Typedarrays from "typescript/lib/lib.es2017.typedarrays.d.ts" with { type: "text" };
import es2018Asyncgenerator from "typescript/lib/lib.es2018.asyncgenerator.d.ts" with { type: "text" };
import es2018Asynciterable from "typescript/lib/lib.es2018.asynciterable.d.ts" with { type: "text" };
import es2018Intl from "typescript/lib/lib.es2018.intl.d.ts" with { type: "text" };
import es2018Promise from "typescript/lib/lib.es2018.promise.d.ts" with { type: "text" };
import es2018Regexp from "typescript/lib/lib.es2018.regexp.d.ts" with { type: "text" };
import es2019Array from "typescript/lib/lib.es2019.array.d.ts" with { type: "text" };
import es2019Intl from "typescript/lib/lib.es2019.intl.d.ts" with { type: "text" };
import es2019Object from "typescript/lib/lib.es2019.object.d.ts" with { type: "text" };
import es2019String from "typescript/lib/lib.es2019.string.d.ts" with { type: "text" };
import es2019Symbol from "typescript/lib/lib.es2019.symbol.d.ts" with { type: "text" };
import es2020Bigint from "typescript/lib/lib.es2020.bigint.d.ts" with { type: "text" };
import es2020Date from "typescript/lib/lib.es2020.date.d.ts" with { type: "text" };
import es2020Intl from "typescript/lib/lib.es2020.intl.d.ts" with { type: "text" };
import es2020Number from "typescript/lib/lib.es2020.number.d.ts" with { type: "text" };
import es2020Promise from "typescript/lib/lib.es2020.promise.d.ts" with { type: "text" };
import es2020Sharedmemory from "typescript/lib/lib.es2020.sharedmemory.d.ts" with { type: "text" };
import es2020String from "typescript/lib/lib.es2020.string.d.ts" with { type: "text" };
import es2020SymbolWellknown from "typescript/lib/lib.es2020.symbol.wellknown.d.ts" with { type: "text" };
import es2021Intl from "typescript/lib/lib.es2021.intl.d.ts" with { type: "text" };
import es2021Promise from "typescript/lib/lib.es2021.promise.d.ts" with { type: "text" };
import es2021String from "typescript/lib/lib.es2021.string.d.ts" with { type: "text" };
import es2021Weakref from "typescript/lib/lib.es2021.weakref.d.ts" with { type: "text" };
import es2022Array from "typescript/lib/lib.es2022.array.d.ts" with { type: "text" };
import es2022Error from "typescript/lib/lib.es2022.error.d.ts" with { type: "text" };
import es2022Intl from "typescript/lib/lib.es2022.intl.d.ts" with { type: "text" };
import es2022Object from "typescript/lib/lib.es2022.object.d.ts" with { type: "text" };
import es2022Regexp from "typescript/lib/lib.es2022.regexp.d.ts" with { type: "text" };
import es2022String from "typescript/lib/lib.es2022.string.d.ts" with { type: "text" };
import es2023Array from "typescript/lib/lib.es2023.array.d.ts" with { type: "text" };
import es2023Collection from "typescript/lib/lib.es2023.collection.d.ts" with { type: "text" };
import es2023Intl from "typescript/lib/lib.es2023.intl.d.ts" with { type: "text" };
import es2024Arraybuffer from "typescript/lib/lib.es2024.arraybuffer.d.ts" with { type: "text" };
import es2024Collection from "typescript/lib/lib.es2024.collection.d.ts" with { type: "text" };
import es2024Object from "typescript/lib/lib.es2024.object.d.ts" with { type: "text" };
import es2024Promise from "typescript/lib/lib.es2024.promise.d.ts" with { type: "text" };
import es2024Regexp from "typescript/lib/lib.es2024.regexp.d.ts" with { type: "text" };
import es2024Sharedmemory from "typescript/lib/lib.es2024.sharedmemory.d.ts" with { type: "text" };
import es2024String from "typescript/lib/lib.es2024.string.d.ts" with { type: "text" };
import esnextArray from "typescript/lib/lib.esnext.array.d.ts" with { type: "text" };
import esnextCollection from "typescript/lib/lib.esnext.collection.d.ts" with { type: "text" };
import esnextDecorators from "typescript/lib/lib.esnext.decorators.d.ts" with { type: "text" };
import esnextDisposable from "typescript/lib/lib.esnext.disposable.d.ts" with { type: "text" };
import esnextError from "typescript/lib/lib.esnext.error.d.ts" with { type: "text" };
import esnextFloat16 from "typescript/lib/lib.esnext.float16.d.ts" with { type: "text" };
import esnextIntl from "typescript/lib/lib.esnext.intl.d.ts" with { type: "text" };
import esnextIterator from "typescript/lib/lib.esnext.iterator.d.ts" with { type: "text" };
import esnextPromise from "typescript/lib/lib.esnext.promise.d.ts" with { type: "text" };
import esnextSharedmemory from "typescript/lib/lib.esnext.sharedmemory.d.ts" with { type: "text" };

// deno-fmt-ignore
export const LIBS: Record<string, string> = {
  es5, decorators, decoratorsLegacy, dom, domAsynciterable, domIterable, es2015Collection, es2015Core,
  es2015Generator, es2015Iterable, es2015Promise, es2015Proxy, es2015Reflect, es2015Symbol, es2015SymbolWellknown,
  es2016ArrayInclude, es2016Intl, es2017Arraybuffer, es2017Date, es2017Intl, es2017Object, es2017Sharedmemory,
  es2017String, es2017Typedarrays, es2018Asyncgenerator, es2018Asynciterable, es2018Intl, es2018Promise, es2018Regexp,
  es2019Array, es2019Intl, es2019Object, es2019String, es2019Symbol, es2020Bigint, es2020Date, es2020Intl,
  es2020Number, es2020Promise, es2020Sharedmemory, es2020String, es2020SymbolWellknown, es2021Intl, es2021Promise,
  es2021String, es2021Weakref, es2022Array, es2022Error, es2022Intl, es2022Object, es2022Regexp, es2022String,
  es2023Array, es2023Collection, es2023Intl, es2024Arraybuffer, es2024Collection, es2024Object, es2024Promise,
  es2024Regexp, es2024Sharedmemory, es2024String, esnextArray, esnextCollection, esnextDecorators, esnextDisposable,
  esnextError, esnextFloat16, esnextIntl, esnextIterator, esnextPromise, esnextSharedmemory,
};
