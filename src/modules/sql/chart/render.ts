import { initWasm, Resvg } from "@resvg/resvg-wasm";
import RESVG from "@resvg/resvg-wasm/index_bg.wasm" with { type: "bytes" };
import * as vega from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile, type TopLevelSpec } from "vega-lite";
import { lazy } from "../../../core/module.ts";
import { textWidth } from "./fonts.ts";
import { CONFIG, type Spec } from "./style.ts";

/** Pixels of the picture for each of the drawing's, so that it stays sharp in a document. */
const ZOOM = 1.75;
/** Models take no picture with a longer side. */
const MAX_PIXELS = 7900;

const startResvg = lazy(() => initWasm(RESVG));

// With no canvas, Vega guesses the width of text, and then clips labels and legends.
const { textMetrics } = vega as unknown as {
  textMetrics: { width(item: { fontSize: number }, text: unknown): number };
};
textMetrics.width = ({ fontSize }, text) => textWidth(String(text ?? ""), fontSize);

export async function toSvg(spec: Spec): Promise<string> {
  // Vega logs an error and draws on, which would give half a chart.
  const logger = vega.logger(vega.Error, undefined, (_method, _level, [error]) => {
    throw error instanceof Error ? error : new Error(String(error));
  });
  const compiled = compile(spec as unknown as TopLevelSpec, { config: CONFIG, logger }).spec;
  const view = new vega.View(vega.parse(compiled, {}, { ast: true }), {
    expr: expressionInterpreter,
    renderer: "none",
    logger,
  });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}

export async function toPng(svg: string, fontBuffers: Uint8Array[]): Promise<Uint8Array> {
  await startResvg();
  const [, width, height] = /width="([\d.]+)" height="([\d.]+)"/.exec(svg)!.map(Number);
  const zoom = Math.min(ZOOM, MAX_PIXELS / Math.max(width, height));
  const renderer = new Resvg(svg, { fitTo: { mode: "zoom", value: zoom }, font: { fontBuffers } });
  const image = renderer.render();
  try {
    return image.asPng();
  } finally {
    image.free();
    renderer.free();
  }
}
