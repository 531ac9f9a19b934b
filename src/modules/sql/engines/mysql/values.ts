// Rows arrive in the binary protocol, with big numbers, dates and JSON left as text.
import { Buffer } from "node:buffer";
import mysql from "mysql2";
import { Decimal, type Value } from "../../engine.ts";
import { fitsIn, type Param, shortestFloat } from "../server/values.ts";

const { Types, TypedParameter } = mysql;
/** What the driver gives, under the options below. */
export type Raw = null | number | string | Uint8Array;

export const EXACT: mysql.ConnectionOptions = {
  rowsAsArray: true,
  supportBigNumbers: true,
  bigNumberStrings: true,
  dateStrings: true,
  jsonStrings: true,
  // The driver would take these apart, and drop a shape's SRID.
  typeCast: (field, next) => field.type === "GEOMETRY" || field.type === "VECTOR" ? field.buffer() : next(),
};

function readerOf({ columnType, columnLength = 64, orgName }: mysql.FieldPacket): (raw: NonNullable<Raw>) => Value {
  switch (columnType) {
    case Types.TINY:
    case Types.SHORT:
    case Types.INT24:
    case Types.LONG:
    case Types.LONGLONG:
    case Types.YEAR:
      return (raw) => BigInt(raw as number | string);
    case Types.DECIMAL:
    case Types.NEWDECIMAL:
      return (raw) => new Decimal(String(raw));
    case Types.FLOAT:
      return (raw) => shortestFloat(Number(raw));
    case Types.BIT:
      return (raw) => raw instanceof Uint8Array ? readBits(raw, columnLength, !orgName) : BigInt(raw);
    default:
      return (raw) => raw;
  }
}

/** A computed BIT, such as max(flag), may come as digits, with nothing to say so. What reads both ways stays bytes. */
function readBits(bytes: Uint8Array, width: number, isComputed: boolean): Value {
  const bits = BigInt(`0x0${bytes.toHex()}`), text = String.fromCharCode(...bytes);
  if (!isComputed || !/^(0|[1-9]\d*)$/.test(text)) return bits;
  return bytes.length === Math.ceil(width / 8) && bits === BigInt.asUintN(width, bits) ? bytes : BigInt(text);
}

export function rowReader(fields: mysql.FieldPacket[]): (row: Raw[]) => Value[] {
  const readers = fields.map(readerOf);
  return (row) => row.map((raw, at) => raw === null ? null : readers[at](raw));
}

/** Left to itself the driver sends numbers as floats, and the server compares text with a number as floats too. */
export function toParameter(param: Param): unknown {
  if (param instanceof Decimal) return TypedParameter.NEWDECIMAL(param.digits);
  if (param instanceof Uint8Array) return Buffer.from(param);
  if (typeof param !== "bigint") return param;
  if (fitsIn(64, param)) return TypedParameter.BIGINT(param);
  return param === BigInt.asUintN(64, param)
    ? TypedParameter.BIGINT.unsigned(param)
    : TypedParameter.NEWDECIMAL(`${param}`);
}
