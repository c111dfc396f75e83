// Loading data by <script> tags, which works from file:// where fetch doesn't. search/shards.py writes it.
"use strict";
// render/assets.py joins the scripts of a page into one, this one first.
const mapsite = {};

(() => {
  const PATIENCE = 30000;
  const KEPT = 400;
  const loaded = new Map();

  mapsite.deliver = (length, digits) => {
    document.currentScript.payload = { length, digits };
  };

  function fromBase85({ length, digits }) {
    const view = new DataView(new ArrayBuffer((digits.length / 5) * 4));
    for (let at = 0; at < digits.length; at += 5) {
      let word = 0;
      for (let place = at; place < at + 5; place++) {
        const code = digits.charCodeAt(place);
        word = word * 85 + (code === 126 ? 92 : code) - 35;
      }
      view.setUint32((at / 5) * 4, word);
    }
    return new Uint8Array(view.buffer, 0, length);
  }

  async function inflate(bytes) {
    const stream = new DecompressionStream("deflate");
    const writer = stream.writable.getWriter();
    // The reader below reports whatever goes wrong here.
    writer.write(bytes).catch(() => {});
    writer.close().catch(() => {});
    const pieces = [];
    const reader = stream.readable.getReader();
    for (let step = await reader.read(); !step.done; step = await reader.read()) pieces.push(step.value);
    const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
    return whole;
  }

  function runScript(url) {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      const settle = () => {
        clearTimeout(timer);
        script.remove();
        if (script.payload) resolve(script.payload);
        else reject(new Error(url));
      };
      const timer = setTimeout(settle, PATIENCE);
      script.onload = script.onerror = settle;
      script.src = url;
      document.head.append(script);
    });
  }

  /** A shard's bytes, passed through `parse`. A failure is not remembered, so the next search tries again. */
  mapsite.load = (url, parse) => {
    if (!loaded.has(url)) {
      const promise = runScript(url).then(fromBase85).then(inflate).then(parse);
      promise.catch(() => loaded.delete(url));
      loaded.set(url, promise);
      if (loaded.size > KEPT) loaded.delete(loaded.keys().next().value);
    }
    return loaded.get(url);
  };

  // UTF-16 comes with its byte order mark, whose first byte no UTF-8 has.
  mapsite.asText = (bytes) => new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  mapsite.asJson = (bytes) => JSON.parse(mapsite.asText(bytes));

  mapsite.varints = (bytes) => {
    const numbers = new Uint32Array(bytes.length);
    let count = 0;
    for (let at = 0; at < bytes.length; count++) {
      let number = 0;
      for (let shift = 0, byte = 128; byte > 127; shift += 7) {
        byte = bytes[at++];
        number |= (byte & 127) << shift;
      }
      numbers[count] = number;
    }
    return numbers.subarray(0, count);
  };

  /** The index of the last sorted item that is at most `value`, or -1. */
  mapsite.lastAtMost = (sorted, value) => {
    let low = 0;
    for (let high = sorted.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (sorted[middle] <= value) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  };

  function asStore(bytes) {
    let at = bytes.indexOf(10) + 1;
    const [keys, ...columns] = mapsite.asJson(bytes.subarray(0, at));
    const starts = columns.map((lengths) => [at, ...lengths.map((length) => (at += length))]);
    return (key) => {
      const row = keys.indexOf(key);
      return row < 0 ? null : starts.map((column) => bytes.subarray(column[row], column[row + 1]));
    };
  }

  /** Sorted keys, each with a few runs of bytes, spread over shards. */
  mapsite.Store = class {
    constructor(shards, urlOf) {
      this.shards = shards;
      this.firstKeys = shards.map(([firstKey]) => firstKey);
      this.urlOf = urlOf;
    }

    shardOf(key) {
      return this.shards[mapsite.lastAtMost(this.firstKeys, key)];
    }

    /** How many kilobytes `get` would load. */
    cost(key) {
      return this.shardOf(key)?.[2] ?? 0;
    }

    async get(key) {
      const shard = this.shardOf(key);
      return shard ? (await mapsite.load(this.urlOf(shard[1]), asStore))(key) : null;
    }

    async getJson(key) {
      const columns = await this.get(key);
      return columns && mapsite.asJson(columns[0]);
    }
  };
})();
