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

function readerOf(type?: number): (raw: NonNullable<Raw>) => Value {
  switch (type) {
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
      return (raw) => raw instanceof Uint8Array ? BigInt(`0x0${raw.toHex()}`) : BigInt(raw);
    default:
      return (raw) => raw;
  }
}

export function rowReader(fields: mysql.FieldPacket[]): (row: Raw[]) => Value[] {
  const readers = fields.map(({ columnType }) => readerOf(columnType));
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
