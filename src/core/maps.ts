/** A copy with `key` set. With `most`, the key becomes the newest and the oldest entries beyond that number go. */
export function put<K, V>(map: ReadonlyMap<K, V>, key: K, value: V, most?: number): ReadonlyMap<K, V> {
  const copy = new Map(map);
  if (most === undefined) return copy.set(key, value);
  copy.delete(key);
  copy.set(key, value);
  for (const oldest of copy.keys()) {
    if (copy.size <= most) break;
    copy.delete(oldest);
  }
  return copy;
}

/** A copy without `key`. */
export function drop<K, V>(map: ReadonlyMap<K, V>, key: K): ReadonlyMap<K, V> {
  const copy = new Map(map);
  copy.delete(key);
  return copy;
}

/** A copy with some fields of one value changed; the same map when the key is absent. */
export function amend<K, V>(map: ReadonlyMap<K, V>, key: K, change: (value: V) => Partial<V>): ReadonlyMap<K, V> {
  const value = map.get(key);
  return value === undefined ? map : put(map, key, { ...value, ...change(value) });
}
