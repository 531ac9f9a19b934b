import assert from "node:assert/strict";
import fc from "fast-check";
import { scriptOf } from "../../../../src/modules/code/languages/components/script.ts";
import { fuzzing } from "../../../support/fuzz.ts";
import { usesAreMarked } from "./marked.ts";

const FILES = {
  "shop.ts": `export function price(n: number) { return n; }
export function unimported() {}
export const Badge = {}, stock = {};
export class Line { total() { return 1; } }
export class Other { total() { return 2; } }
`,
  "Tag.vue": `<template>
  <!-- {{ price(1) }} <script>price(2)</script> -->
  <«Badge|Badge» :a="{ price: «price|price»(1) }" @click="go(); «price|price»(2)" title="price" :«price|price?»>
    <li v-for="(line, i) in lines" :key="i">{{ line.«total|Line.total»() }} price {{ unimported() }}</li>
    <Row #default="{ price }">{{ price }}</Row><br>{{«price|price»(3)}}<p v-pre>{{ price( }}</p>
  </«Badge|Badge»>
</template>
<script setup lang="ts" generic="T extends Array<string>">
import { «Badge|Badge», Line, «price|price» } from "./shop";
const lines: Line[] = [];
</script>
<style>a { color: red }</style>
`,
  "Cart.svelte": `<script context="module" lang="ts">export function first(): Line { return new Line(); }</script>
<script lang="ts">
  import { Line, «price|price», «stock|stock» } from "./shop";
  $: left = $«stock|stock»;
</script>
{#if «price|price»(1) > 0}{#each [1] as price, i (i)}{price}{/each}{:else}It's {«first|first»().«total|Line.total»()}{/if}
<b use:«price|price» {«price|price?»} {...«stock|stock»} style={{ price: "}" }}>price</b>
{#await left then price}{price}{/await}{#snippet row(price)}{@const a = price}{/snippet}{@html «price|price»(2)}
`,
  "main.ts": `import Tag from "./Tag.vue";
import { «first|first» } from "./Cart.svelte";
«first|first»().«total|Line.total»();
`,
};

usesAreMarked("the compiler resolves the scripts and templates of Vue and Svelte files", FILES, async (server) => {
  assert.ok((await server.edges("imports")).includes("main.ts > Tag.vue"));
  assert.equal((await server.value("refactor_refs", { symbol: "unimported" })).unresolved, 1);
});

Deno.test("a component's script keeps every line and column of a half-written file", () => {
  const breaks = (text) => [text.length, ...[...text.matchAll(/[\r\n]/g)].map(({ index }) => index)];
  fc.assert(
    fc.property(
      fc.constantFrom("Tag.vue", "Cart.svelte"),
      fc.nat(600),
      fc.nat(20),
      fc.constantFrom("", "\n", "\r\n", "😀"),
      (file, at, gap, added) => {
        const text = FILES[file].slice(0, at) + added + FILES[file].slice(at + gap);
        assert.deepEqual(breaks(scriptOf(file, text).text), breaks(text));
      },
    ),
    fuzzing(300),
  );
});
