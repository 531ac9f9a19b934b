// Parquet's values, exactly. Left to itself, hyparquet rounds decimals and drops microseconds.
import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";
import type { Field } from "../fields.ts";
import { remembering } from "../typing/remember.ts";
import { dayOf } from "../typing/serial.ts";
import { rawJSON } from "./json_layouts.ts";

const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** As in PostgreSQL, which allows the most. */
const MAX_SCALE = 16_383;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** For the times that have no type of their own to take away: INT96, and those inside a variant. */
export const PARSERS = {
  timestampFromMilliseconds: (count: bigint) => moment(count, PER_SECOND.MILLIS),
  timestampFromMicroseconds: (count: bigint) => moment(count, PER_SECOND.MICROS),
  timestampFromNanoseconds: (count: bigint) => moment(count, PER_SECOND.NANOS),
  dateFromDays: (days: number) => dayOf(days) ?? endless(days),
  jsonFromBytes: (bytes?: Uint8Array) => bytes && decoder.decode(bytes),
};

const endless = (count: number | bigint) => count < 0 ? "-infinity" : "infinity";

const TWO_DIGITS = Array.from({ length: 60 }, (_, count) => String(count).padStart(2, "0"));
const MINUTES = TWO_DIGITS.slice(0, 24).flatMap((hour) => TWO_DIGITS.map((minute) => ` ${hour}:${minute}:`));
/** With the digits that are not zero. */
const fractionOf = remembering((nanos: number) => `.${String(nanos + 1e9).slice(1)}`.replace(/\.?(000)+$/, ""));

/** In UTC. */
function moment(count: number | bigint, perSecond: number): string {
  const near = Number(count), isExact = Number.isSafeInteger(near);
  const rest = isExact ? near % perSecond : Number(BigInt(count) % BigInt(perSecond));
  const whole = isExact ? (near - rest) / perSecond : Number(BigInt(count) / BigInt(perSecond));
  const seconds = rest < 0 ? whole - 1 : whole, fraction = rest < 0 ? rest + perSecond : rest;
  const days = Math.floor(seconds / 86_400), day = dayOf(days), second = seconds - days * 86_400;
  if (!day) return endless(count);
  return day + MINUTES[Math.floor(second / 60)] + TWO_DIGITS[second % 60] + fractionOf(fraction * (1e9 / perSecond));
}

/** How many of its units make a second, for a time or a timestamp. */
function perSecondOf({ converted_type: converted, logical_type: logical }: SchemaElement): number | undefined {
  if (logical?.type === "TIME" || logical?.type === "TIMESTAMP") return PER_SECOND[logical.unit];
  return converted?.startsWith("TIME") ? PER_SECOND[converted.endsWith("MILLIS") ? "MILLIS" : "MICROS"] : undefined;
}

function scaleOf({ converted_type, logical_type, scale }: SchemaElement): number | undefined {
  return logical_type?.type === "DECIMAL" ? logical_type.scale : converted_type === "DECIMAL" ? scale ?? 0 : undefined;
}

export function isReal(element: SchemaElement): boolean {
  return element.type === "DOUBLE" || element.type === "FLOAT" || Boolean(scaleOf(element));
}

/** Makes hyparquet give the raw form of what `columnReader` converts, which also keeps a long run of times small. */
export function withoutLossyTypes(metadata: FileMetaData): FileMetaData {
  const schema = metadata.schema.map((element) =>
    scaleOf(element) === undefined && !perSecondOf(element) && element.converted_type !== "INTERVAL"
      ? element
      : { ...element, converted_type: undefined, logical_type: undefined }
  );
  return { ...metadata, schema };
}

/** Takes any value of the column but null. A list, a map or a struct becomes JSON text. */
export function columnReader(tree: SchemaTree): (value: unknown) => Field {
  if (!tree.children.length && tree.element.repetition_type !== "REPEATED") return leafReader(tree.element);
  const toJson = jsonReader(tree);
  return (value) =>
    JSON.stringify(toJson(value), (_, inner) => typeof inner === "bigint" ? rawJSON(String(inner)) : inner);
}

function jsonReader({ element, children }: SchemaTree): (value: unknown) => unknown {
  const kind = element.logical_type?.type ?? element.converted_type;
  if (kind === "VARIANT") return (value) => value;
  // A list wraps its item, and a map its value, in a repeated group.
  const wrapped = children[0]?.children ?? [], isMap = kind === "MAP" || kind === "MAP_KEY_VALUE";
  const inner = isMap ? wrapped[1] : kind === "LIST" ? wrapped.length === 1 ? wrapped[0] : children[0] : undefined;
  const item = inner && jsonReader(inner), leaf = leafReader(element);
  const members = new Map(children.map((child) => [child.element.name, jsonReader(child)]));
  const read = (value: unknown): unknown => {
    if (value === null || value === undefined) return null;
    if (Array.isArray(value)) return value.map(item ?? read);
    if (children.length) {
      return Object.fromEntries(
        Object.entries(value).map(([key, one]) => [key, (item ?? members.get(key))?.(one) ?? null]),
      );
    }
    const field = leaf(value);
    if (field instanceof Uint8Array) return field.toBase64();
    return typeof field === "object" && field && "rawJSON" in field ? rawJSON(field.rawJSON) : field;
  };
  return read;
}

function leafReader(element: SchemaElement): (value: unknown) => Field {
  const { type, converted_type: converted, logical_type: logical } = element, scale = scaleOf(element);
  if (scale !== undefined && !(scale >= 0 && scale <= MAX_SCALE)) throw new Error(`a decimal has ${scale} places`);
  if (scale !== undefined) return (value) => decimal(value as number | bigint | Uint8Array, scale);
  if (converted === "INTERVAL") return (value) => interval(value as Uint8Array);
  const perSecond = perSecondOf(element), isClock = logical?.type === "TIME" || converted?.startsWith("TIME_");
  if (perSecond) return (value) => moment(value as bigint, perSecond).slice(isClock ? 11 : 0);
  if (type === "FLOAT") return (value) => shortest(value as number);
  return (value) => {
    if (typeof value === "bigint") {
      return Number.isSafeInteger(Number(value)) ? Number(value) : { rawJSON: String(value) };
    }
    if (typeof value === "number") return Number.isNaN(value) ? null : value;
    return typeof value === "object" && !(value instanceof Uint8Array) ? JSON.stringify(value) : value as Field;
  };
}

function decimal(value: number | bigint | Uint8Array, scale: number): Field {
  const unscaled = value instanceof Uint8Array ? BigInt.asIntN(value.length * 8, BigInt(`0x0${value.toHex()}`)) : value;
  // Fifteen digits are exact, and so is the division by a power of ten up to 22.
  if (unscaled < 1e15 && unscaled > -1e15 && scale <= 22) return Number(unscaled) / POWERS_OF_TEN[scale];
  const digits = String(unscaled < 0 ? -unscaled : unscaled).padStart(scale + 1, "0"), point = digits.length - scale;
  return { rawJSON: `${unscaled < 0 ? "-" : ""}${digits.slice(0, point)}${scale ? "." : ""}${digits.slice(point)}` };
}

/** The 32-bit number nearest to 0.1 is written 0.1, and not 0.10000000149011612. */
function shortest(value: number): number | null {
  for (let digits = 6; digits < 10; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return null;
}

/** As an ISO 8601 duration. */
function interval(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset),
    [months, days, ms] = [0, 4, 8].map((at) => view.getUint32(at, true));
  return `P${months}M${days}DT${ms / 1000}S`;
}
