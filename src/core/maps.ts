/** A copy with `key` set. With `most`, the key becomes the newest and the oldest entries beyond that number go. */
export function put<K, V>(map: ReadonlyMap<K, V>, key: K, value: V, most?: number): ReadonlyMap<K, V> {
  return most === undefined ? new Map(map).set(key, value) : putNewest(map, [[key, value]], most);
}

/** A copy with these as its newest entries, and only `most` entries in all. */
export function putNewest<K, V>(map: ReadonlyMap<K, V>, entries: [K, V][], most: number): ReadonlyMap<K, V> {
  const copy = new Map(map);
  for (const [key, value] of entries) {
    copy.delete(key);
    copy.set(key, value);
  }
  for (const oldest of copy.keys().take(Math.max(0, copy.size - most))) copy.delete(oldest);
  return copy;
}

/** A copy without those keys. */
export function drop<K, V>(map: ReadonlyMap<K, V>, ...keys: K[]): ReadonlyMap<K, V> {
  const copy = new Map(map);
  for (const key of keys) copy.delete(key);
  return copy;
}

/** A copy with some fields of one value changed; the same map when the key is absent. */
export function amend<K, V>(map: ReadonlyMap<K, V>, key: K, change: (value: V) => Partial<V>): ReadonlyMap<K, V> {
  return map.has(key) ? amendEach(map, [key], change) : map;
}

/** The same for many values, in one copy. `index` is the key's among `keys`. */
export function amendEach<K, V>(
  map: ReadonlyMap<K, V>,
  keys: readonly K[],
  change: (value: V, index: number) => Partial<V>,
): ReadonlyMap<K, V> {
  const copy = new Map(map);
  for (const [index, key] of keys.entries()) {
    const value = copy.get(key);
    if (value !== undefined) copy.set(key, { ...value, ...change(value, index) });
  }
  return copy;
}
