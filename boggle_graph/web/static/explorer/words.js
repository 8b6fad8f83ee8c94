// The words, and how they are searched and sorted. A word's `paths` lists all its paths, the best
// first. Its `numbers` are the indexes of those that go through the chosen tile.

const alphabetically = new Intl.Collator().compare;
const bestPoints = ({ points, numbers }) => points[numbers[0]];
const ORDERS = {
  points: (a, b) => bestPoints(b) - bestPoints(a) || ORDERS.longest(a, b),
  longest: (a, b) => b.length - a.length || a.rank - b.rank,
  alphabet: (a, b) => a.rank - b.rank,
  paths: (a, b) => b.numbers.length - a.numbers.length || a.rank - b.rank,
  found: (a, b) => a.id - b.id,
};

/** Text as it is searched. Labels may be typed with any separator, or pasted as a tuple. */
const searchKey = (text) =>
  plainText(text.trim().replaceAll("…", "..."))
    .replace(/[()'"]/g, "")
    .replace(/[\s,\p{Pd}]+/gu, "-");

function readWords(entries) {
  const words = entries.map(([text, isTuple, length, paths, points], id) => {
    const numbers = [...paths.keys()];
    return { text, isTuple, length, paths, points, id, numbers, key: searchKey(text) };
  });
  words.sort((a, b) => alphabetically(a.text, b.text));
  words.forEach((word, rank) => (word.rank = rank));
  return words;
}

/**
 * The words that contain `text` and pass through `tile`, in the given order. A word that equals the
 * text comes first.
 */
function wordsWith(words, text, tile, order) {
  const key = searchKey(text);
  const keysOf = (word) => (word.isTuple ? [word.key, word.key.replaceAll("-", "")] : [word.key]);
  // Sorting them in place makes the next sort quick.
  words.sort(ORDERS[order]);
  let found = words.filter((word) => !key || keysOf(word).some((own) => own.includes(key)));
  if (tile !== null) {
    found = found.flatMap((word) => {
      const numbers = word.numbers.filter((number) => word.paths[number].includes(tile));
      return numbers.length ? { ...word, numbers } : [];
    });
    found.sort(ORDERS[order]);
  }
  const exact = key ? found.findIndex((word) => keysOf(word).includes(key)) : -1;
  if (exact > 0) found.unshift(...found.splice(exact, 1));
  return found;
}

const pathsOf = ({ paths }, numbers) =>
  numbers.length === paths.length ? paths : numbers.map((number) => paths[number]);

/** What a legend calls some of a word's paths. */
function nameOf(word, numbers) {
  if (numbers.length === word.paths.length) return word.text;
  const listed = numbers.map((number) => number + 1).join(", ");
  return `${word.text}, ${numbers.length > 1 ? "paths" : "path"} ${listed}`;
}
