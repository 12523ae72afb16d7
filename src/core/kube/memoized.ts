/** Works a value out once for each object, which must be immutable, and keeps it as long as the object lives. */
export function memoized<Key extends object, Value extends {}>(derive: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = derive(key)));
    return value;
  };
}

/** Makes a value when it is first asked for. */
export function once<Value extends {}>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
