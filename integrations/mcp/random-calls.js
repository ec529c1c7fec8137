/** Seeded random calls for the nine graph tools, over so few values that repeats and misses are common. */

const NAMES = ["Ada", "ada", "Bo Lind", "林美玲", "Kelp_Co", "İzmir", ""];
const TYPES = ["person", "Place", ""];
const NOTES = ["Likes tea 🍵", "likes TEA", "Line one\nline two", 'Says "ja"\\nein', "ΟΔΟΣ 5", " padded ", "100%_sure", ""];
const VERBS = ["knows", "works at", ""];
const QUERIES = ["", "ADA", "tea", "美", "place", "οδος", "%_", "i̇z", "one\nline", "absent"];

/**
 * @param {number} seed
 * @returns {() => {name: string, arguments: Record<string, unknown>}} the next call
 */
export function randomCalls(seed) {
  let state = seed;
  /** @type {(bound: number) => number} */
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 12) % bound;
  };
  /** @type {<T>(values: T[]) => T} */
  const pick = (values) => values[below(values.length)];
  /** @type {<T>(make: () => T) => T[]} */
  const some = (make) => Array.from({ length: below(4) }, make);

  const name = () => pick(NAMES);
  const notes = () => some(() => pick(NOTES));
  const relations = () => ({ relations: some(() => ({ from: name(), to: name(), relationType: pick(VERBS) })) });
  const tools = Object.entries({
    create_entities: () => ({ entities: some(() => ({ name: name(), entityType: pick(TYPES), observations: notes() })) }),
    create_relations: relations,
    add_observations: () => ({ observations: some(() => ({ entityName: name(), contents: notes() })) }),
    delete_entities: () => ({ entityNames: [name()] }),
    delete_observations: () => ({ deletions: some(() => ({ entityName: name(), observations: notes() })) }),
    delete_relations: relations,
    read_graph: () => ({}),
    search_nodes: () => ({ query: pick(QUERIES) }),
    open_nodes: () => ({ names: some(name) }),
  });
  return () => {
    const [tool, makeArguments] = pick(tools);
    return { name: tool, arguments: makeArguments() };
  };
}
